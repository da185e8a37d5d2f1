sortie_require(MICROHTTPD libmicrohttpd libmicrohttpd-dev)

sortie_library(sortie_http_daemon . sortie_net PkgConfig::MICROHTTPD)
