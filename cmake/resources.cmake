# Embeds files in a target, for src/base/resource.h. The file runs again as a script at build time.

if(NOT CMAKE_SCRIPT_MODE_FILE)
    function(embed_resources target)
        set(output ${PROJECT_BINARY_DIR}/generated/resources.c)
        add_custom_command(OUTPUT ${output} DEPENDS ${ARGN} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
            COMMAND ${CMAKE_COMMAND} "-DFILES=${ARGN}" -DOUTPUT=${output}
                    -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
            WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} COMMENT "Embedding resources" VERBATIM)
        target_sources(${target} PRIVATE ${output})
    endfunction()
    return()
endif()

set(code "#include \"base/resource.h\"\n\n")
foreach(path IN LISTS FILES)
    string(MAKE_C_IDENTIFIER "resource/${path}" name)
    file(REAL_PATH ${path} full_path)
    file(SIZE ${path} size)
    string(APPEND code "EMBED_FILE(${name}, \"${full_path}\");\n")
    string(APPEND rows "    {\"${path}\", ${name}, ${size}},\n")
endforeach()
file(WRITE ${OUTPUT} "${code}\nconst Resource embedded_resources[] = {\n${rows}    {0},\n};\n")
