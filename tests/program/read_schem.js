// Prints the size and the cells of a .schem, in (y, z, x) order, as prismarine-schematic sees them.
const fs = require('fs')
const { Schematic } = require('prismarine-schematic')

Schematic.read(fs.readFileSync(process.argv[2])).then(schematic => {
  const names = schematic.palette.map(id => {
    const block = schematic.Block.fromStateId(id, 0)
    const states = Object.entries(block.getProperties()).map(pair => pair.join('=')).sort()
    return block.name + (states.length ? `[${states}]` : '')
  })
  const cells = schematic.blocks.map(number => names[number])
  console.log(JSON.stringify({ size: schematic.size.toArray(), cells }))
})
