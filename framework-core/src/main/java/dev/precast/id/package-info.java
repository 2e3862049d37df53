/** Identities: named definitions, actor ids and prediction keys. */
@NullMarked
package dev.precast.id;

import org.jspecify.annotations.NullMarked;
