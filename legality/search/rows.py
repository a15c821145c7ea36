"""From one input of a symbolic run to the concrete scenarios that it suggests."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from legality.arith.formats import Int
from legality.program import Pointer, size_of
from legality.replaying.concrete import Inconclusive, Layout, Memory, choice_key, play, result_name
from legality.search.attempt import Attempt
from legality.search.samples import Samples
from legality.spec import ids
from legality.spec.result import Datum, Other, Scenario
from legality.spec.whole_group import LAST
from legality.terms.term import Term, const, var
from legality.wave import pointers
from legality.wave.gep import OUTSIDE
from legality.wave.trace import Event
from legality.wave.values import join
from legality.wave.wave import MAX_ITERATIONS


class Row:
    def __init__(self, attempt: Attempt, samples: Samples, row: int) -> None:
        run, self._source = attempt.run, attempt.source
        self._run, self._pair, self._samples, self._row = run, run.pair, samples, row
        self._active = [lane for lane, active in enumerate(run.active) if self._at(active)]

    def _at(self, term: Term) -> int:
        return term.value if term.value is not None else int(self._samples[term][self._row])

    def _location(self, event: Event, lane: int) -> int:
        address = event.addresses[lane]
        return self._at(pointers.own(const(address.width, self._at(address)), lane))

    def scenarios(self, most_items: int | None = None) -> Iterator[Scenario]:
        """Scenarios to try: with no interference; with more work-items; with other threads' reads, writes, or both."""
        pair, options = self._pair, self._pair.options
        start = self._start(self._active, min(pair.width, pair.wave_size))
        memory, writes, reads = self._memory(Layout(pair, start))
        alone = replace(start, memory=memory)
        if options.items:
            launch = self._spread(alone, min(options.items, most_items or options.items))
            yield self._with_more_memory(launch) if len(launch.lanes) > len(alone.lanes) else launch
            return
        if options.lanes and not pair.lockstep:
            yield self._spread(alone, options.lanes)
        yield alone
        if later := [x.place.instruction.line for x in self._run.trace.meetings[1:] if not x.masks]:
            yield replace(alone, choices={**alone.choices, **{choice_key(line, "apart", ()): 1 for line in later}})
        if len(reads) > 1:
            if not pair.lockstep:
                yield self._spread(alone, 2)
            yield replace(alone, others=tuple(reads))
            if writes:
                yield replace(alone, others=tuple(writes))
                yield replace(alone, others=tuple(sorted(reads + writes, key=lambda other: other.before)))

    def _start(self, lanes: list[int], wave_size: int) -> Scenario:
        arguments, run = {}, self._run
        inputs = dict(zip(ids.SHAPE_INPUTS, run.shape or ()))
        for parameter, register in zip(self._pair.parameters, run.launch.arguments):
            if not isinstance(parameter.type, Pointer):
                name, size = f"%{parameter.name}", size_of(parameter.type)
                values = [self._at(var(name, size, -1 if register.uniform else lane)) for lane in lanes]
                arguments[parameter.name] = tuple(Datum(parameter.type, value) for value in values)
        for term in list(run.inputs):
            family, lane, _ = term.param
            if (
                not family.startswith(("%", OUTSIDE, LAST))
                and lane in (-1, *lanes)
                and (value := self._at(term)) != ids.usual_input(family, max(lane, 0), self._pair.groups.usual_size)
            ):
                is_common = family[0] == "&" and inputs.setdefault(family, value) == value
                if not is_common and not (self._pair.options.items and family.startswith(("item.", "group"))):
                    inputs[term.name] = value
        turns: Counter[tuple[str, int]] = Counter()
        for event in (event for event in run.trace.events if event.op == "call"):
            for lane in (lane for lane in lanes if self._at(event.guards[lane])):
                for index, result in enumerate(event.results[lane]):
                    inputs[result_name(event.name, turns[event.name, lane], index, lane)] = self._at(result.bits)
                turns[event.name, lane] += 1
        choices = {
            choice_key(
                run.environment.places[term].instruction.line, choice.kind, [self._at(x) for x in choice.about]
            ): value
            for choice, terms in run.environment.choices.items()
            for term in terms
            if (value := self._at(term))
        }
        return Scenario(wave_size, tuple(lanes), {}, arguments, inputs, choices)

    def _memory(self, layout: Layout) -> tuple[dict[str, Datum], list[Other], list[Other]]:
        """The initial memory; the writes by other threads that make each access read what it does in this row; and a
        read by another thread after each access."""
        initial, current, writes, reads, count = (
            dict[str, Datum](),
            Memory(is_big_endian=layout.is_big_endian),
            list[Other](),
            list[Other](),
            0,
        )
        source = self._source.events
        places = {(self._location(x, lane), x.width) for x in source if x.is_atomic for lane in self._active}
        shared = {byte: place for place in places for byte in range(place[0], place[0] + place[1] // 8)}
        for event in (*self._run.trace.events, *source):
            for lane in (lane for lane in self._active if event.addresses and self._at(event.guards[lane])):
                address, read = self._location(event, lane), self._at(event.read[lane])
                if event in source and pointers.owner(address)[1]:
                    read ^= 1  # Private memory differs by lane, and the sample may hold the leader's value.
                span = current.bytes_of(address, event.width)
                place, new = next((shared[x] for x in span if x in shared), None), set(span) - current.bytes.keys()
                # A later part of an atomic's bytes starts as something else, so that another thread must write it.
                is_later_part = place and place[0] in current.bytes and place[1] > event.width and event.is_atomic
                for x in sorted(new):
                    current.bytes[x] = (~read if is_later_part else read) >> 8 * span.index(x) & 255
                if new:
                    initial |= {layout.name(x): Datum(Int(8), current.bytes[x]) for x in sorted(new)}
                if event in source:
                    continue
                if place:
                    whole = max((address, event.width), place, key=lambda each: each[1])
                    if current.read(address, event.width) != read:
                        if whole[1] > event.width:  # Its other bytes change too, which shows a torn read.
                            current.write(*whole, ~(current.read(*whole) or 0))
                        current.write(address, event.width, read)
                        writes.append(Other(count, layout.name(whole[0]), whole[1], current.read(*whole)))
                    reads.append(Other(count + 1, layout.name(whole[0]), whole[1]))
                current.write(address, event.width, self._at(join(event.written[lane]).bits) if event.written else read)
                count += 1
        return initial, writes, reads

    def _with_more_memory(self, scenario: Scenario) -> Scenario:
        """Where a load reads memory that the row does not set, it gets what it reads in another lane."""
        layout, more = Layout(self._pair, scenario), dict[str, Datum]()
        with suppress(Inconclusive):
            run = play(self._pair, self._pair.source, scenario, layout, self._run.launch.deadline, MAX_ITERATIONS)
            loads = [(x, id(x.event.instruction)) for x in run.accesses if x.event and x.event.op == "load"]
            values = {site: Datum(Int(x.width), x.read.bits.value) for x, site in loads if x.read.bits.value}
            more = {layout.name(x.address): values[site] for x, site in loads if site in values}
        return replace(scenario, memory=more | dict(scenario.memory))

    def _spread(self, scenario: Scenario, items: int) -> Scenario:
        """Repeats the scenario's lanes to fill a launch of `items` work-items."""
        places = [item % len(scenario.lanes) for item in range(items)]
        arguments = {name: tuple(values[place] for place in places) for name, values in scenario.arguments.items()}
        inputs = dict(scenario.inputs)
        for name, value in scenario.inputs.items():
            family, _, lane = name.rpartition("@")
            if "()#" in family:
                inputs |= {
                    f"{family}@{item}": value for item in range(items) if scenario.lanes[places[item]] == int(lane)
                }
        size = self._pair.wave_size if self._pair.lockstep else min(items, self._pair.wave_size)
        return replace(scenario, wave_size=size, lanes=tuple(range(items)), arguments=arguments, inputs=inputs)
