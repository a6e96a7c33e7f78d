# A demo of three parts on an 8K cartridge: a title, and then two pegfall shows.

PEGFALL ?= ../../bin/pegfall
OUT ?= ../../build/host

$(OUT)/host.bin: host.asm title.asm $(OUT)/rain-show.asm $(OUT)/steps-show.asm
	dasm host.asm -f3 -I$(OUT) -o$@ -s$(OUT)/host.sym

# Each show gets its scene's name as its prefix.
$(OUT)/%-show.asm: %.json %.pegs
	mkdir -p $(OUT)
	$(PEGFALL) build $< -o $(OUT)/$*.bin --doc $(OUT)/$*.json
	$(PEGFALL) romlink $(OUT)/$*.json --export $(OUT)/$* --prefix $*
	cp $(OUT)/$*/$*-show.asm $@

.DELETE_ON_ERROR:
