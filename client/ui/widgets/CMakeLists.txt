sortie_library(sortie_widgets . sortie_gfx sortie_audio sortie_input PkgConfig::UTF8PROC)
