-- Weights: fields from 0 to 1 that say how much of something there is.
local blend = {}

-- 0 where the field is `from` and 1 where it is `to`, either way round, with no crease at the ends.
function blend.ramp(field, from, to)
    local sign, middle = from < to and 1 or -1, (from + to) / 2
    local points = { { 2 * from - middle, 0 }, { from, 0 }, { to, 1 }, { 2 * to - middle, 1 } }
    if sign < 0 then
        points = { points[4], points[3], points[2], points[1] }
    end
    return field:spline(points)
end

function blend.mix(a, b, weight)
    return a + (b - a) * weight
end

-- Players start at the origin.
blend.squared_distance = karst.x * karst.x + karst.z * karst.z

-- Falls from 1 at the origin to 0 at this radius.
function blend.near_origin(radius)
    local squared = radius * radius
    return blend.squared_distance:spline {
        { 0, 1 }, { 0.1 * squared, 0.7 }, { 0.45 * squared, 0.15 }, { squared, 0 },
    }
end

-- Starts from a colour, and moves towards each of { weight, red, green, blue } in turn.
function blend.tint(red, green, blue, layers)
    for _, layer in ipairs(layers) do
        red = blend.mix(red, layer[2], layer[1])
        green = blend.mix(green, layer[3], layer[1])
        blue = blend.mix(blue, layer[4], layer[1])
    end
    return { red = red, green = green, blue = blue }
end

return blend
