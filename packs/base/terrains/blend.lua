-- Weights: fields from 0 to 1 that say how much of something there is.
local blend = {}

-- 0 where the field is `from` and 1 where it is `to`, either way round.
function blend.ramp(field, from, to)
    return field:spline(from < to and { { from, 0 }, { to, 1 } } or { { to, 1 }, { from, 0 } })
end

-- A rising ramp with no crease at its ends, for shaping the ground. It costs twice as much.
function blend.ease(field, from, to)
    local margin = (to - from) / 100
    return field:spline { { from - margin, 0 }, { from, 0 }, { to, 1 }, { to + margin, 1 } }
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
