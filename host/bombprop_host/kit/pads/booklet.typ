#let book = json(bytes(sys.inputs.book))
#let is-macropad = book.build == "macropad"
#let title = if is-macropad [A bomb on a MacroPad] else [A bomb on a breadboard]

#set document(title: title, date: none)
#set text(size: 10.5pt, lang: "en")
#set page(
  paper: book.paper,
  margin: (x: 11mm, top: 12mm, bottom: 16mm),
  footer: context text(8.5pt)[
    bombprop #book.version. A game prop. Nothing here has been tried on hardware.
    #h(1fr) #counter(page).display()
  ],
)
#show heading.where(level: 1): it => pagebreak(weak: true) + block(below: 4mm, text(19pt, it.body))
#show heading.where(level: 2): set block(above: 6mm, below: 3mm)
#show raw.where(block: true): block.with(fill: luma(243), inset: 3mm, width: 100%)
#set table(inset: (x: 4pt, y: 2.6pt), stroke: (x, y) => (bottom: 0.3pt + gray))
#show table: set text(9pt)
#show table.cell.where(y: 0): strong

// As wide as the page, unless it would then be taller than `most`.
#let picture(svg, most) = layout(room => {
  let at(width) = image(bytes(svg), format: "svg", width: width)
  align(center, at(room.width * calc.min(1, most / measure(at(room.width)).height)))
})
#let listing(data, ..style) = {
  heading(level: 2, data.title)
  table(..style, table.header(..data.columns), ..data.rows.flatten())
}
#let expect(words) = block(
  fill: rgb("#e7f5ea"),
  inset: 3mm,
  width: 100%,
)[*You should see:* #words]
#let shopping = listing(book.shopping, columns: (auto, 2fr, 3fr, auto), align: (x, y) => {
  if x in (0, 3) { right } else { left }
})
#let flashing(button) = [
  Download CircuitPython for your board from circuitpython.org/downloads. In the folder that has
  your `bomb.toml`, run this, with that file for FILE:
  ```
  bombprop flash --uf2 FILE --image bomb.uf2
  ```
  Hold #button while you plug the board in, and drag `bomb.uf2` onto the drive that appears.
  *This replaces all that was on the board.*
]

// For each step: what to do, and what one should see when USB is plugged in after it.
#let guidance = (
  "Power": (
    [The + rails on the left carry 3.3 V, and those under the keys 5 V. *Never join the two.*],
    [the CIRCUITPY drive, as before. If it does not come, unplug at once and look for a short.],
  ),
  "Displays": (
    [*Go by the labels on your own displays*, not by the order in the picture. Many screens have
      GND and VCC the other way round, and swapping them can destroy one.],
    [words on the screen. It names any chip that is still missing.],
  ),
  "Expander": (
    [The notch goes to the left. Straighten the legs against the table, and press evenly.],
    [READY on the screen, and its time on the countdown.],
  ),
  "Keys": (
    [A button goes either way round. Keep its jumper clear of the players' fingers.],
    [the menu, when you press the first key of the bottom row.],
  ),
  "Lights": (
    [Each light has its two short legs on the left: IN, 5 V, GND, OUT. *Check yours against its
      seller's drawing*, since one that is reversed gets hot. Bend each towards its key. The
      74AHCT125 raises their data from 3.3 V to 5 V.],
    [blue and green at the ends of the bottom row. If you get red, add the lines `[pixels]` and
      `all = "GRB"` to `bomb.toml`, and flash again.],
  ),
  "Sound": ([A buzzer goes either way round.], [no change, but you should hear the game once it starts.]),
  "Leads and contacts": (
    [Players pull the leads at their rail ends. An optocoupler has its dot at the bottom left. It
      signals a controller's input, IN positive, and *cannot drive a lock*.],
    [each lead and cue pass the check on the last page.],
  ),
)

#text(28pt, weight: "bold", title)

#if is-macropad [
  #picture(book.picture, 85mm)
  #shopping
  == Put it together
  Clip the switches into the top plate, and press them into the board with their pins straight.
  Screw on the bottom plate, and push on the keycaps and the knob. Nothing is soldered.
  == Flash it
  #flashing[the knob down]
  #expect[a mission's name, and a blue key and a green one.]
  == Play
  Print `bombprop manual --build macropad -o manual.pdf` for the experts. The green key starts the
  game, and the knob turns the bomb.
] else [
  Drawn from your `[wiring]`, or from the standard one if you have none.
  #picture(book.picture, 185mm)

  *Reading the picture.* The five holes of a column, on one side of the trench, are joined inside.
  So are all the holes of a rail. "B j7" is board B, row j, column 7. Any hole of the same rail
  will do: go by your board's red and blue lines, which may lie the other way round. Wires may be of
  any colour, and take the short way. Straight ones are flat links, and the rest
  are jumpers. In the steps, all but the shortest bear their numbers from the tables.

  = Before you wire
  #shopping
  == Flash the board
  Put this line at the top of `bomb.toml`.
  ```
  build = "breadboard"
  ```
  #flashing[BOOTSEL]
  #expect[a drive called CIRCUITPY.]

  *Unplug USB before each step*, and plug it in afterwards to look.

  #for (number, step) in book.steps.enumerate(start: 1) {
    let (advice, outcome) = guidance.at(step.name)
    heading[Step #number: #step.name]
    advice
    picture(step.picture, if step.wires.len() in range(9, 18) { 168mm } else { 190mm })
    let wires = table(
      columns: (auto, auto, auto, auto, 1fr),
      table.header([], [No.], [From], [To], [For]),
      ..step
        .wires
        .map(wire => (
          box(width: 2mm, height: 2mm, stroke: 0.4pt),
          [#box(circle(radius: 1mm, fill: rgb(wire.ink))) #wire.number],
          ..wire.cells,
        ))
        .flatten(),
    )
    let parts = table(columns: (auto, 1fr), table.header([Part], [Where]), ..step.parts.flatten())
    // The tables stay on one page, unless they are too long for that.
    block(breakable: step.wires.len() > 52, {
      grid(columns: (2fr, 3fr), gutter: 5mm, parts, wires)
      expect(outcome)
    })
  }

  = Check it
  Run `bombprop doctor` with the board plugged in. It asks for each key in turn, and names any wire
  that is dead or swapped. Then print `bombprop manual -o manual.pdf` for the experts. START begins
  a game, and TURN turns the bomb.

  #listing(book.sums.first(), columns: (1fr, auto), align: (left, right))
  #book.power
  #listing(book.sums.last(), columns: (1fr, 4fr))
]
