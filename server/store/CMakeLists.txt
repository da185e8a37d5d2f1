sortie_require(SQLITE sqlite3 libsqlite3-dev)

sortie_library(sortie_store . sortie_threads sortie_net PkgConfig::SQLITE)
