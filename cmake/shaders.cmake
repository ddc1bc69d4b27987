# Turns each NAME.glsl of the game into `const char glsl_NAME[]` in karst_game.
file(GLOB shaders CONFIGURE_DEPENDS src/render/*.glsl src/ui/*.glsl)
foreach(shader ${shaders})
  get_filename_component(name ${shader} NAME_WE)
  karst_embed(karst_game glsl_${name} ${shader})
endforeach()
