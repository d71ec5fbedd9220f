/** Picks the link for a transport, by its shape. */
import { wrongType } from '../options.js';
import type { NodeDuplex, StreamPair, WebSocketLike } from '../types.js';
import { DuplexLink } from './duplex.js';
import type { Link, LinkListener } from './link.js';
import { StreamLink } from './streams.js';
import { WebSocketLink } from './websocket.js';

/** Takes the transport over, or throws and leaves it untouched. */
export function linkTo(transport: unknown, listener: LinkListener): Link {
  const given = Object(transport);
  if (given.send && given.addEventListener && given.readyState !== undefined) {
    return new WebSocketLink(transport as WebSocketLike, listener);
  }
  if (given.readable?.getReader && given.writable?.getWriter) {
    return new StreamLink(transport as StreamPair, listener);
  }
  if (given.write && given.on && given.resume && given.destroy) {
    return new DuplexLink(transport as NodeDuplex, listener);
  }
  return wrongType('the transport', 'a WebSocket, a Duplex or { readable, writable }', transport);
}
