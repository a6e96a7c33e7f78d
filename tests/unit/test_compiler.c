/*
 * The sprite compiler on many more stencils than MAME has time for, and with a free entry.
 * A model of the few instructions that it uses runs them, with an interrupt after every one.
 */
#include "unit.h"

#include <string.h>

#include "lib/base/rng.h"
#include "spritec/compiler.h"

enum { MEMORY_BYTES = 0x10000, STACK = 0x2000, CORNER = 0x21F9, CLEAN = 0x4000, IRQ_BYTES = 12 };
enum { RETURN_ADDRESS = 0xABCD };

static uint8_t memory[MEMORY_BYTES], expected[MEMORY_BYTES];
static uint16_t words[M6809_PC + 1];

static int read_register(enum m6809_register name)
{
    return name == M6809_A   ? words[M6809_D] >> 8
           : name == M6809_B ? words[M6809_D] & 0xFF
                             : words[name];
}

static void write_register(enum m6809_register name, int value)
{
    if (name == M6809_A)
        words[M6809_D] = (uint16_t)(value << 8 | read_register(M6809_B));
    else if (name == M6809_B)
        words[M6809_D] = (uint16_t)(read_register(M6809_A) << 8 | value);
    else
        words[name] = (uint16_t)value;
}

static int size_of(enum m6809_register name)
{
    return name >= M6809_A ? 1 : 2;
}

static int fetch(uint16_t address, int size)
{
    return size == 1 ? memory[address] : memory[address] << 8 | memory[(uint16_t)(address + 1)];
}

static void store(uint16_t address, enum m6809_register name)
{
    if (size_of(name) == 2)
        memory[address++] = (uint8_t)(read_register(name) >> 8);
    memory[address] = (uint8_t)read_register(name);
}

static void stack_registers(enum m6809_register stack, int postbyte, bool pushing)
{
    static const int by_bit[] = {-1, M6809_A, M6809_B, -1, M6809_X, M6809_Y, M6809_U, M6809_PC};

    assert_false(postbyte &
                 (STACKED_CC | STACKED_DP | (stack == M6809_U ? STACKED_OTHER_STACK : 0)));
    for (int i = 0; i < 8; i++) {
        int bit = pushing ? 7 - i : i;
        if (!(postbyte >> bit & 1))
            continue;
        int size = size_of(by_bit[bit]);
        if (pushing)
            store(words[stack] -= size, by_bit[bit]);
        else
            write_register(by_bit[bit], fetch((uint16_t)((words[stack] += size) - size), size));
    }
}

/* The register that a mnemonic's last letter names. */
static enum m6809_register subject_of(const char *mnemonic)
{
    static const char letters[] = "DXYUS...AB";
    const char *found = strchr(letters, mnemonic[strlen(mnemonic) - 1]);
    return found ? (enum m6809_register)(found - letters) : M6809_PC;
}

static void execute(const struct m6809_instruction *in)
{
    const char *name = m6809_mnemonic_name(in->mnemonic);
    enum m6809_register subject = subject_of(name);
    uint16_t address = (uint16_t)(words[in->base] + in->value);
    int operand = in->mode == MODE_IMMEDIATE ? in->value : fetch(address, size_of(subject));

    if (in->mnemonic == M6809_ABX)
        write_register(M6809_X, words[M6809_X] + read_register(M6809_B));
    else if (in->mnemonic == M6809_RTS)
        stack_registers(M6809_S, STACKED_PC, false);
    else if (in->mnemonic == M6809_JMP && in->indirect)
        write_register(M6809_PC, operand);
    else if (in->mode == MODE_REGISTERS)
        stack_registers(subject, in->value, name[1] == 'S');
    else if (strncmp(name, "LEA", 3) == 0)
        write_register(subject, address);
    else if (strncmp(name, "LD", 2) == 0)
        write_register(subject, operand);
    else if (strncmp(name, "ST", 2) == 0)
        store(address, subject);
    else if (strncmp(name, "AND", 3) == 0)
        write_register(subject, read_register(subject) & operand);
    else if (strncmp(name, "OR", 2) == 0)
        write_register(subject, read_register(subject) | operand);
    else
        fail_msg("the model has no %s", name);
}

/* Calls the routine, frees it, and compares all memory above the stack. */
static void check_call(struct routine *routine, bool free_entry, struct rng *rng)
{
    int stack = words[M6809_S];

    for (int name = M6809_D; name <= M6809_U; name++)
        words[name] = (uint16_t)rng_next(rng);
    if (routine->stack_bytes >= 0)
        write_register(free_entry ? M6809_U : M6809_X, CORNER + routine->entry_offset);
    words[M6809_PC] = RETURN_ADDRESS;
    stack_registers(M6809_S, STACKED_PC, true);
    words[M6809_PC] = 0;
    for (int i = 0; i < routine->line_count; i++) {
        execute(&routine->lines[i].instruction);
        memset(memory + words[M6809_S] - IRQ_BYTES, 0xEE, IRQ_BYTES);
    }
    assert_int_equal(words[M6809_PC], RETURN_ADDRESS);
    assert_int_equal(words[M6809_S], stack - routine->stack_bytes);
    assert_true(memcmp(memory + STACK, expected + STACK, MEMORY_BYTES - STACK) == 0);
    routine_free(routine);
}

/* What the stencil's bytes should become: painted, or if `source` is given, a copy of that. */
static void expect(const struct stencil *stencil, const uint8_t *source)
{
    for (int row = 0; row < STENCIL_MOST_ROWS; row++) {
        for (int column = 0; column < STENCIL_MOST_COLUMNS; column++) {
            struct stencil_byte byte = stencil->at[row][column];
            int at = CORNER + row * SCREEN_STRIDE + column;
            if (byte.cover)
                expected[at] = source ? source[at] : (expected[at] & ~byte.cover) | byte.paint;
        }
    }
}

/* Runs of random length, some repeated from the row above, anywhere in the stencil. */
static void scribble(struct stencil *stencil, struct rng *rng)
{
    static uint8_t pixels[STENCIL_MOST_ROWS][STENCIL_MOST_WIDTH];
    int width = rng_between(rng, 1, 24), height = rng_between(rng, 1, 8);
    int left = rng_below(rng, 2) * (STENCIL_MOST_WIDTH - width);
    int top = rng_below(rng, 2) * (STENCIL_MOST_ROWS - height);
    int run = rng_between(rng, 1, 8), color = 0;

    memset(pixels, STENCIL_CLEAR, sizeof pixels);
    for (int y = top; y < top + height; y++) {
        for (int x = left; x < left + width; x++) {
            if (rng_below(rng, run) == 0)
                color = rng_below(rng, 3) ? rng_below(rng, 4) * 5 : STENCIL_CLEAR;
            pixels[y][x] = y > top && rng_below(rng, 2) ? pixels[y - 1][x] : (uint8_t)color;
        }
    }
    *stencil = (struct stencil){0};
    stencil_add_pixels(stencil, &pixels[0][0], STENCIL_MOST_WIDTH, STENCIL_MOST_ROWS,
                       rng_below(rng, 2));
}

static void check_stencil(const struct stencil *stencil, bool free_entry, struct rng *rng)
{
    static uint8_t background[MEMORY_BYTES];
    const struct compile_options options = {.effort = EFFORT_LEAST, .free_entry = free_entry};
    struct routine draw, erase;

    memcpy(background, memory, sizeof memory);
    compile_saving(stencil, &options, &draw, &erase);
    expect(stencil, NULL);
    check_call(&draw, free_entry, rng);
    expect(stencil, background);
    check_call(&erase, free_entry, rng);

    compile_draw(stencil, &options, &draw);
    expect(stencil, NULL);
    check_call(&draw, free_entry, rng);

    compile_copy(stencil, CLEAN, &options, &erase);
    expect(stencil, memory + CLEAN);
    check_call(&erase, free_entry, rng);
}

TEST(random_stencils_are_drawn_and_erased_exactly)
{
    struct rng rng = rng_start(1, 0);
    struct stencil stencil;

    for (int i = 0; i < MEMORY_BYTES; i++)
        memory[i] = expected[i] = (uint8_t)rng_next(&rng);
    words[M6809_S] = STACK;
    for (int i = 0; i < 400; i++) {
        scribble(&stencil, &rng);
        check_stencil(&stencil, i % 2, &rng);
    }
}

static int draw_cycles(const char *row, bool free_entry)
{
    uint8_t pixels[STENCIL_MOST_WIDTH];
    struct stencil stencil = {0};
    struct routine draw;
    int width = (int)strlen(row);

    for (int x = 0; x < width; x++)
        pixels[x] = row[x] == '.' ? STENCIL_CLEAR : (uint8_t)(row[x] - '0');
    stencil_add_pixels(&stencil, pixels, width, 1, 0);
    compile_draw(&stencil,
                 &(struct compile_options){.effort = EFFORT_QUICK, .free_entry = free_entry},
                 &draw);
    int cycles = draw.cycles;
    routine_free(&draw);
    return cycles;
}

TEST(small_sprites_take_the_least_cycles_possible)
{
    enum { RTS = 5 };
    assert_int_equal(draw_cycles("..", false), RTS);
    assert_int_equal(draw_cycles("12", false), 2 + 4 + RTS);     /* LDA #, STA ,X */
    assert_int_equal(draw_cycles("0.", false), 2 + 4 + 4 + RTS); /* colour 0 needs no OR */
    assert_int_equal(draw_cycles("1.", false), 2 + 4 + 2 + 4 + RTS);
    assert_int_equal(draw_cycles("12341234", false), 3 + 5 + 6 + RTS); /* one load, two stores */
    assert_int_equal(draw_cycles("123456789012", true), 3 + 3 + 4 + 11 + RTS); /* PSHU D,X,Y */
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_stencils_are_drawn_and_erased_exactly),
        cmocka_unit_test(small_sprites_take_the_least_cycles_possible),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
