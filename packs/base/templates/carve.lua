-- Shapes that templates are built from.
local carve = {}

-- A list of templates, each shaped by `shape(template, random, number)`.
function carve.variants(count, seed, shape, foundation)
    local random, list = karst.random(seed), {}
    for number = 1, count do
        list[number] = karst.template { foundation = foundation }
        shape(list[number], random, number)
    end
    return list
end

-- A level disc. A radius of 1 is a cross, 1.5 a square, and 2.3 a square without its corners.
function carve.disc(template, x, y, z, radius, block)
    local reach = math.floor(radius)
    for row = -reach, reach do
        local half = math.floor(math.sqrt(radius * radius - row * row))
        template:fill(x - half, y, z + row, x + half, y, z + row, block)
    end
end

-- Discs of these radii, upwards from y.
function carve.stack(template, x, y, z, radii, block)
    for i, radius in ipairs(radii) do
        carve.disc(template, x, y + i - 1, z, radius, block)
    end
end

function carve.line(template, x, y, z, to_x, to_y, to_z, block)
    local steps = math.max(math.abs(to_x - x), math.abs(to_y - y), math.abs(to_z - z), 1)
    for step = 0, steps do
        local part = step / steps
        template:set(x + (to_x - x) * part, y + (to_y - y) * part, z + (to_z - z) * part, block)
    end
end

function carve.pick(random, list)
    return list[random(1, #list)]
end

return carve
