/** The predicting client. */
@NullMarked
package dev.precast.net.client;

import org.jspecify.annotations.NullMarked;
