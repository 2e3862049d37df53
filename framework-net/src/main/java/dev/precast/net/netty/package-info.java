/**
 * Real transports on Netty: TCP with TLS and UDP, QUIC, WebSocket and WebTransport. Start at
 * {@link dev.precast.net.netty.NettyTransport}.
 */
@NullMarked
package dev.precast.net.netty;

import org.jspecify.annotations.NullMarked;
