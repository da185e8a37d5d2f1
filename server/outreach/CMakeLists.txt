sortie_require(MINIUPNPC miniupnpc libminiupnpc-dev)

sortie_library(sortie_outreach . sortie_directory sortie_threads PkgConfig::MINIUPNPC)
