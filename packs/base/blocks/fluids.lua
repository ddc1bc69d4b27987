local block = karst.block

local function fluid(def)
    def.fluid, def.sound = def.name, def.name
    def.states = { level = { 0, 1, 2, 3, 4, 5, 6, 7, 8 } }
    def.level = function(state) return state.level end
    def.passable = true
    block(def)
end

fluid { name = "water", pass = "blended", dims = { 1, 3, 2, 1 } }
fluid { name = "lava", glow = { 15, 10, 5 }, dims = 15 }
