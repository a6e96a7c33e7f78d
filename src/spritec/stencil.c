#include "spritec/stencil.h"

void stencil_add_pixels(struct stencil *stencil, const uint8_t *pixels, int width, int height,
                        int parity)
{
    for (int row = 0; row < height; row++) {
        for (int x = parity; x < width + parity; x++) {
            struct stencil_byte *byte = &stencil->at[row][x / 2];
            int color = *pixels++, shift = x % 2 ? 0 : 4;

            if (color == STENCIL_CLEAR)
                continue;
            byte->cover |= 0xF << shift;
            byte->paint = (uint8_t)((byte->paint & ~(0xF << shift)) | color << shift);
        }
    }
}

void stencil_flatten(struct stencil *stencil, int color)
{
    for (int row = 0; row < STENCIL_MOST_ROWS; row++)
        for (int column = 0; column < STENCIL_MOST_COLUMNS; column++)
            if (stencil->at[row][column].cover)
                stencil->at[row][column] = (struct stencil_byte){0xFF, (uint8_t)(color * 0x11)};
}

void stencil_fill_halves(struct stencil *stencil, int color)
{
    for (int row = 0; row < STENCIL_MOST_ROWS; row++) {
        for (int column = 0; column < STENCIL_MOST_COLUMNS; column++) {
            struct stencil_byte *byte = &stencil->at[row][column];
            if (byte->cover)
                *byte = (struct stencil_byte){
                    0xFF, (uint8_t)(byte->paint | (color * 0x11 & ~byte->cover))};
        }
    }
}
