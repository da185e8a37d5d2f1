sortie_require(SQLITE sqlite3 libsqlite3-dev)

sortie_library(sortie_control . sortie_base PkgConfig::SQLITE)
sortie_program(sortie-ctl main.c sortie_control)
