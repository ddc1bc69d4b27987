-- Water comes first, since other blocks stand in it.
require "blocks.fluids"
require "blocks.stones"
require "blocks.woods"
require "blocks.colours"
require "blocks.lights"
require "blocks.ground"
require "blocks.plants"
