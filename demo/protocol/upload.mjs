/**
 * An upload over a channel: what both halves agree on.
 *
 * The client sends the file as binary messages, and closes. Between them it may send the text `slow`
 * or `fast`. The server sends a `Report` as JSON now and then, and one with `crc32` after the close.
 */

/** @typedef {{ bytes: number, crc32?: number }} Report */

export const CONTEXT = 'ringkex demo upload';

/** The most that one message holds. */
export const PIECE_BYTES = 256 * 1024;
