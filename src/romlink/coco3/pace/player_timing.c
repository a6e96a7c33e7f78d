#include "romlink/coco3/pace/player_timing.h"

#include <assert.h>
#include <stdio.h>

#include "romlink/coco3/machine.h"

enum { IRQ_ENTRY = 19, FIRQ_ENTRY = 10, FULL_RETURN_EXTRA = 9, CALL_EXTENDED = 8 };
enum { TAKEN_LONG_BRANCH_EXTRA = 1 };
enum { MOST_SLIDES = PLANE_ROWS * TILE_SIDE * LINE_BYTES / BLOCK_BYTES + 2 };

/*
 * Adds up stretches of the player, written "From>Until From>Until". In a label, * stands for
 * `name`. Where a stretch branches over a few instructions, they count as run.
 */
static int walk(const struct assembly *player, const char *name, const char *route)
{
    struct buffer text = {0};
    for (; *route; route++)
        if (*route == '*')
            buffer_add_text(&text, name);
        else
            buffer_add_byte(&text, *route);

    char from[32], until[32];
    int total = 0, used;
    for (const char *rest = buffer_text(&text);
         sscanf(rest, " %31[^>]>%31s%n", from, until, &used) == 2; rest += used) {
        const int cycles = assembly_cycles(player, from, until);
        assert(cycles > 0);
        total += cycles;
    }
    buffer_free(&text);
    return total;
}

static struct runs_timing measure_runs(const struct assembly *player, const char *name)
{
    return (struct runs_timing){
        .pose = CALL_EXTENDED + walk(player, name, "*Runs>*Shape *Escape>*Jump *Exit>*End"),
        .run = walk(player, name, "*Run>*First *Count>*Bytes *Rest>*Last *Close>*Escape"),
        .first = walk(player, name, "*First>*Count"),
        .last = walk(player, name, "*Last>*Close"),
        .whole = walk(player, name, "*Bytes>*Rest") - walk(player, name, "*Byte>*Rest"),
        .byte = walk(player, name, "*Byte>*Rest"),
        .jump = walk(player, name, "*Run>*Shape *Escape>*Exit"),
    };
}

static struct runs_timing measure_restore(const struct assembly *player)
{
    const int byte = walk(player, "Restore", "*Byte>*Next");
    return (struct runs_timing){
        .pose = CALL_EXTENDED + walk(player, "Restore", "*Runs>*Shape *Exit>*End"),
        .run = walk(player, "Restore", "*Runs>*Byte *Next>*Exit"),
        .first = byte,
        .last = byte,
        .byte = byte,
    };
}

static struct strip_timing measure_strips(const struct assembly *player, const char *axis,
                                          const char *strip, int cells)
{
    const int move = walk(player, axis, "*>*Back *Move>*End");
    const int scan = walk(player, strip, "*>*Look FindCell>CallTile") +
                     cells * walk(player, strip, "*Look>*Done");
    if (!assembly_symbol(player, "OPAQUE"))
        return (struct strip_timing){move + 2 * (scan + walk(player, strip, "*Done>*Tile")),
                                     walk(player, strip, "*Tile>*End CallTile>CallTileEnd")};
    const int end = walk(player, strip, "*Done>*Slide");
    const int slide = walk(player, strip, "*Done>*End") - end;
    return (struct strip_timing){move + scan + end + MOST_SLIDES * slide, 0};
}

static struct pass_timing measure_pass(const struct assembly *player, const char *name,
                                       const char *body)
{
    const int expired = walk(player, name, "*Body>*Alive *Expired>*Replace");
    return (struct pass_timing){
        .body = walk(player, name, body),
        .slide = walk(player, name, "*Slide>*Escape Slide>SlideUp"),
        .jump = walk(player, name, "*Read>*Step *Escape>*Repair Jump>Expire"),
        .repair = walk(player, name, "*Read>*Step *Escape>*Jump *Repair>*Expired"),
        .expiry = expired + walk(player, name, "*Replace>*Done Expire>BodiesEnd"),
        .end = expired,
    };
}

static void measure_bodies(const struct assembly *player, struct player_timing *timing)
{
    timing->draw = measure_pass(player, "Draw", "NextBody>DrawSlide");
    timing->draw.end += TAKEN_LONG_BRANCH_EXTRA + walk(player, "", "DrawLink>DrawBody");
    timing->move = measure_pass(player, "Move", "MoveLink>MoveSlide");
    timing->move.end += walk(player, "", "MoveBodies>MoveBody MoveDone>Slide");
    timing->job = walk(player, "", "NextErase>Erased");
    timing->repair = timing->job + walk(player, "", "Repair>RepairRow RepairDone>RepairEnd");
    timing->repair_row = walk(player, "", "RepairRow>RepairCell RepairRowDone>RepairDone");
    timing->repair_cell =
        walk(player, "", "RepairCell>RepairTile FindCell>CallTile RepairNext>RepairRowDone");
    timing->repair_tile = walk(player, "", "RepairTile>RepairNext CallTile>CallTileEnd");
}

static void measure_events(const struct assembly *player, struct player_timing *timing)
{
    timing->events = walk(player, "", "CallScript>Scripted RunScript>Dispatch Rest>Launch");
    timing->launch = walk(player, "", "NextEvent>Rest Launch>Stocked AddBody>Above");
    timing->stock = walk(player, "", "NextEvent>Rest Stocked>Above");
    timing->above = walk(player, "", "NextEvent>Rest Above>Pan");
    timing->above_each = walk(player, "", "PassBody>Passed");
    timing->pan = walk(player, "", "NextEvent>Rest Pan>Sound");
    timing->sound = walk(player, "", "NextEvent>Rest Sound>Skip");
    timing->skip = walk(player, "", "NextEvent>Rest Skip>Goto");
    timing->jump = walk(player, "", "NextEvent>Rest Goto>Events");
}

struct player_timing timing_measure(const struct assembly *player)
{
    struct player_timing timing = {
        .picture = walk(player, "", "Drawn>NextFrame Wait>Waited Draw>DrawEnd"),
        .reveal = walk(player, "", "Revealing>Drawn ShowColors>ColorsShown") +
                  PALETTE_COLORS / 2 * walk(player, "", "Color>Colored"),
        .frame = walk(player, "", "NextFrame>CallScript Scripted>Pass"),
        .skipped_frame = walk(player, "", "Pass>Draw"),
        .paint = measure_runs(player, "Paint"),
        .wipe = measure_runs(player, "Wipe"),
        .border_interrupt = IRQ_ENTRY + FULL_RETURN_EXTRA +
                            walk(player, "", "IrqVector>VectorsEnd OnBorder>OnTimer"),
        .timer_interrupt = FIRQ_ENTRY + walk(player, "", "FirqVector>IrqVector OnTimer>TimerEnd"),
    };
    measure_bodies(player, &timing);
    measure_events(player, &timing);
    if (assembly_symbol(player, "COLOR_PAIRS") > 1) {
        timing.colors = walk(player, "", "NextEvent>Rest Recolor>Recolored");
        timing.picture += timing.reveal;
    }
    if (assembly_symbol(player, "SAVES")) {
        timing.save = measure_runs(player, "Save");
        timing.restore = measure_restore(player);
    }
    if (assembly_symbol(player, "SCROLLS")) {
        timing.picture +=
            2 * walk(player, "", "Across>AcrossWhich Down>DownWhich DownEnd>ScrollEnd");
        timing.across = measure_strips(player, "Across", "Column", PLANE_ROWS);
        timing.down = measure_strips(player, "Down", "Row", PLANE_COLUMNS);
    }
    return timing;
}
