-- Turns a terrain's `build` into one that makes the same land without cubes.

return function(build)
    return function(options)
        local stages = build(options)
        stages.smooth = true
        return stages
    end
end
