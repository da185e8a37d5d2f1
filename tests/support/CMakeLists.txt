file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(test_support STATIC ${sources})
target_link_libraries(test_support PUBLIC sortie_sim_modes sortie_platform PkgConfig::CMOCKA)
