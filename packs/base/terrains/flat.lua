-- Level grass, whose top is the default terrain's sea level.
karst.terrain {
    name = "flat",
    density = karst.y - 128,
    ground = "stone",
    rules = {
        { block = "grass_block", max_depth = 1 },
        { block = "dirt", max_depth = 4 },
    },
    bedrock = "bedrock",
    bedrock_level = 1,
}
