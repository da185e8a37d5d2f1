sortie_require(MICROHTTPD libmicrohttpd libmicrohttpd-dev)

sortie_library(sortie_http . sortie_host sortie_log PkgConfig::MICROHTTPD)
