# Maps are only ever decompressed.
sortie_port_library(ZSTD libzstd FILES lib/common/*.c lib/decompress/*.c INCLUDE lib
    PRIVATE_DEFINE ZSTD_DISABLE_ASM ZSTD_NO_INLINE DYNAMIC_BMI2=0 ZSTD_TRACE=0)
