/** Not for games: a page's sockets and their framing, and the plug-ins for TeaVM's compiler. */
@NullMarked
package dev.precast.browser.internal;

import org.jspecify.annotations.NullMarked;
