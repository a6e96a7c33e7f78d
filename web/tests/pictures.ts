import { deflateSync, gzipSync } from 'node:zlib';

function chunk(type: string, data: Buffer): Buffer {
    const body = Buffer.concat([Buffer.from(type), data]), size = Buffer.alloc(4);
    size.writeUInt32BE(data.length);
    return Buffer.concat([size, body, gzipSync(body).subarray(-8, -4).reverse()]); // gzip ends with the same CRC
}

/** A PNG that is white wherever a row has "#", and clear elsewhere. */
export function png(rows: string[]): Buffer {
    const header = Buffer.from([0, 0, 0, rows[0]?.length ?? 0, 0, 0, 0, rows.length, 8, 4, 0, 0, 0]);
    const pixels = rows.flatMap((row) => [0, ...row.split('').flatMap((cell) => (cell === '#' ? [255, 255] : [0, 0]))]);
    return Buffer.concat([Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
        chunk('IHDR', header), chunk('IDAT', deflateSync(Buffer.from(pixels))), chunk('IEND', Buffer.alloc(0))]);
}
