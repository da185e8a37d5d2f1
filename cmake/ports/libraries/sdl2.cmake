set(folders . atomic audio audio/dummy cpuinfo events file haptic joystick libm locale misc power
    render render/software sensor sensor/dummy stdlib thread timer video video/yuv2rgb)
set(system_libraries "")
set(defines "")
if(EMSCRIPTEN)
    list(APPEND folders audio/disk audio/emscripten filesystem/emscripten joystick/emscripten
        loadso/dlopen locale/emscripten misc/emscripten power/emscripten render/opengles2
        thread/generic timer/unix video/emscripten)
    # The page draws with WebGL or not at all.
    list(APPEND defines SDL_LEAN_AND_MEAN=1)
endif()
list(TRANSFORM folders REPLACE "(.+)" "src/\\1/*.c")
sortie_port_library(SDL2 libsdl2 FILES ${folders} INCLUDE include PRIVATE_DEFINE ${defines}
    LINK ${system_libraries})
if(EMSCRIPTEN)
    # Debian's Emscripten has no EM_JS_DEPS. What it names is listed where the page is linked.
    target_compile_options(port_SDL2 PRIVATE "-DEM_JS_DEPS(tag,names)=")
endif()
