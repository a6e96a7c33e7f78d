# Two games on a 16K cartridge: Plinko in bank 0, and a round of two birds in each of the others.

PEGFALL ?= ../../bin/pegfall
OUT ?= ../../build/game
SHOWS = plinko birds0 birds1 birds2

$(OUT)/game.bin: $(wildcard *.asm) $(SHOWS:%=$(OUT)/%-show.asm)
	dasm game.asm -f3 -I$(OUT) -o$@ -s$(OUT)/game.sym

$(OUT)/plinko.json: plinko.json plinko.jq plinko.pegs
	mkdir -p $(OUT)
	jq -f plinko.jq plinko.json | $(PEGFALL) search --mend 2> $(OUT)/moves.txt | \
		$(PEGFALL) simulate | $(PEGFALL) quantize -o $@

$(OUT)/birds%.json: birds.json birds.jq birds.pegs
	mkdir -p $(OUT)
	jq -f birds.jq --argjson round $* birds.json | $(PEGFALL) simulate | $(PEGFALL) quantize -o $@

# Each show gets its name as its prefix.
$(OUT)/%-show.asm: $(OUT)/%.json
	$(PEGFALL) romlink $< --export $(OUT)/$* --on-demand --prefix $*
	cp $(OUT)/$*/$*-show.asm $@

.SECONDARY:
.DELETE_ON_ERROR:
