"""Checks the cycle columns in the comments of a listing against its instructions.

A comment may start with a cost, then gives the cycle of the scanline that is reached at the end of
its line, and may go on with deadlines such as <=22. From each such line every path is followed,
through macros and subroutines, to the next one. Branches go both ways, as no values are known, so
the stated cycle must be one of those that the paths from that line give. No page is crossed.
A line that lists other cycles ("or 51", "to 45") is held only to the lines just before and after,
and a delay loop states its first round.
"""

import re
from collections import defaultdict, namedtuple

LINE = 76
JSR, JMP, RTS, WSYNC = 0x20, 0x4C, 0x60, b"\x85\x02"
COLUMNS = re.compile(r"[^;]*; +(?:(\d+)(?:/\d+)? +)?(\d+)(?:/\d+)?(?=$|  |,)(.*)")
ALTERNATIVES = re.compile(r"(\bor|\bto|,) (\d+)")

Claim = namedtuple("Claim", "where cost cycle remark own_cost")
Run = namedtuple("Run", "cycles branch_target", defaults=[None])  # no cycles: WSYNC
Go = namedtuple("Go", "opcode target")


def cycles_of(opcode):
    """With a branch not taken."""
    special = {0x08: 3, 0x48: 3, 0x28: 4, 0x68: 4, JSR: 6, JMP: 3, RTS: 6, 0x6C: 5}
    family, mode, stores = opcode & 3, opcode >> 2 & 7, opcode >> 5 == 4
    if opcode in special:
        return special[opcode]
    if family == 1:
        return (6, 3, 2, 4, 5 + stores, 4, 4 + stores, 4 + stores)[mode]
    if mode % 2 == 0:
        return 2
    modifies = family == 2 and opcode >> 5 not in (4, 5)
    return ((5, 6, 6, 7) if modifies else (3, 4, 4, 4))[mode // 2]


def steps_of(code, address):
    opcode, operand = code[0], int.from_bytes(code[1:], "little", signed=len(code) == 2)
    if opcode & 0x1F == 0x10:
        return [Run(2, address + 2 + operand)]
    run = Run(None if code == WSYNC else cycles_of(opcode))
    return [run, Go(opcode, operand)] if opcode in (JMP, JSR, RTS, 0x6C) else [run]


class Program:
    """A listing as steps, in the order of its source."""

    def __init__(self, listing):
        self.steps, self.entries = [], defaultdict(list)
        statements = defaultdict(list)
        for line, address, code in listing["statements"]:
            statements[line].append((bytes.fromhex(code), address))
        for number, text in enumerate(listing["source"].splitlines(), 1):
            # A label with no code just after it may lie in a false IF.
            if statements[number] or statements[number + 1]:
                self.add_line(text, statements[number], listing["origins"][number - 1])

    def add_line(self, text, statements, origin):
        first = len(self.steps)
        for code, address in statements:
            is_labelled = self.steps and getattr(self.steps[-1], "own_cost", 0) == "label"
            self.entries[address].append(len(self.steps) - bool(is_labelled))
            self.steps += steps_of(code, address)
        found = None if text.lstrip().startswith(";") else COLUMNS.match(text)
        if not found or not (statements or re.match(r"[\w.]+ *;", text)):
            return
        is_single = len(statements) == 1 and statements[0][0][0] != JSR
        own_cost = self.steps[first].cycles if is_single else None if statements else "label"
        claim = Claim("{}:{}".format(*origin), found[1] and int(found[1]), int(found[2]), found[3],
                      own_cost)
        self.steps.insert(first + 1 if is_single else len(self.steps), claim)
        if len(statements) > 1:  # a macro's branch to its own end passes its comment
            code, address = statements[-1]
            self.entries[address + len(code)].append(len(self.steps) - 1)

    def entry(self, index, address):
        """Banks reuse addresses, so the nearest is meant."""
        return min(self.entries[address], key=lambda entry: abs(entry - index), default=None)

    def successors(self, index, cycle, calls):
        step = self.steps[index]
        if isinstance(step, Claim):
            return [(index + 1, cycle, calls)]
        if isinstance(step, Go):
            if step.opcode == RTS:
                return [(calls[-1], cycle, calls[:-1])] if calls else []
            inner = calls + (index + 1,) if step.opcode == JSR else calls
            return [(self.entry(index, step.target), cycle, inner)]
        after = (cycle + step.cycles) % LINE if step.cycles else 0
        taken = [(self.entry(index, step.branch_target), (after + 1) % LINE, calls)]
        return [(index + 1, after, calls)] + (taken if step.branch_target else [])

    def arrivals(self, start):
        """{a claim's index: the cycles at which the paths from the claim at `start` get there}"""
        found, seen = defaultdict(set), set()
        waiting = [(start + 1, self.steps[start].cycle, ())]
        while waiting:
            index, cycle, calls = state = waiting.pop()
            if state in seen or index in (None, len(self.steps)) or len(calls) > 4:
                continue
            seen.add(state)
            if isinstance(self.steps[index], Claim) and not calls:
                found[index].add(cycle)
            else:
                waiting += self.successors(index, cycle, calls)
        return found


def stated_cycles(claim):
    cycles = {claim.cycle}
    for word, cycle in ALTERNATIVES.findall(claim.remark):
        cycles.update(range(claim.cycle if word == "to" else int(cycle), int(cycle) + 1))
    return cycles


def column_faults(claim, before):
    for relation, limit in re.findall(r"([<>]=)(\d+)", claim.remark):
        if claim.cycle > int(limit) if relation == "<=" else claim.cycle < int(limit):
            yield f"{claim.where}: cycle {claim.cycle} misses {relation}{limit}"
    costs = (None, claim.own_cost, claim.cycle, before and (claim.cycle - before.cycle) % LINE)
    if claim.cost not in costs and claim.cost % LINE not in costs:
        yield f"{claim.where}: it does not cost {claim.cost}"


def faults(listing):
    """Returns what is wrong, and the places of all the comments that it checked."""
    program = Program(listing)
    claims = {i: step for i, step in enumerate(program.steps) if isinstance(step, Claim)}
    order, found = list(claims), []
    for before, start, after in zip([None] + order, order, order[1:] + [None]):
        source = claims[start]
        found += column_faults(source, claims.get(before))
        for end, cycles in program.arrivals(start).items():
            varies = end == start or any(ALTERNATIVES.search(claims[i].remark)
                                         for i in (start, end))
            if not stated_cycles(claims[end]) & cycles and (end == after or not varies):
                found.append(f"{claims[end].where}: from {source.where} it reaches cycle "
                             f"{min(cycles)}, not {claims[end].cycle}")
    return found, {claim.where for claim in claims.values()}
