sortie_require(ENET libenet libenet-dev)
sortie_require(JANSSON jansson libjansson-dev)
sortie_require(SODIUM libsodium libsodium-dev)
sortie_require(UTF8PROC libutf8proc libutf8proc-dev)
sortie_require(ZLIB zlib zlib1g-dev)

sortie_library(sortie_base base m PkgConfig::UTF8PROC PkgConfig::JANSSON)
sortie_library(sortie_sim "sim/*" sortie_base)
sortie_library(sortie_ai ai sortie_sim)
sortie_library(sortie_net net
    sortie_sim PkgConfig::ENET PkgConfig::SODIUM PkgConfig::ZLIB Threads::Threads)
