find_file(OPRIG_CHART_JS chart.min.js PATHS /usr/share/javascript/chart.js NO_DEFAULT_PATH REQUIRED
          DOC "Chart.js 3, as one script (Debian's libjs-chart.js)")

oprig_library(history PUBLIC oprig::report
              PRIVATE oprig::diff SQLite::SQLite3 PkgConfig::xxhash fmt::fmt)

# oprig_asset(NAME SOURCE...) puts the sources in one raw string literal, for assets.cc to include.
set(assets "${CMAKE_CURRENT_BINARY_DIR}/assets")
file(GENERATE OUTPUT "${assets}/open" CONTENT "R\"oprig_asset(")
file(GENERATE OUTPUT "${assets}/close" CONTENT ")oprig_asset\"\n")
target_include_directories(oprig_history SYSTEM PRIVATE "${assets}")
function(oprig_asset name)
  add_custom_command(OUTPUT "${assets}/${name}.inc" DEPENDS ${ARGN} WORKING_DIRECTORY "${assets}"
                     COMMAND "${CMAKE_COMMAND}" -E cat open ${ARGN} close > "${name}.inc")
  target_sources(oprig_history PRIVATE "${assets}/${name}.inc")
endfunction()

set(page "${PROJECT_SOURCE_DIR}/reports/dashboard")
set(styles theme frame outcomes views)
list(TRANSFORM styles REPLACE ".+" "${page}/style/\\0.css")
set(scripts dom collections format data address outcomes controls table charts news matrix devices
            tonight op trends compare cases picture case main)
list(TRANSFORM scripts REPLACE ".+" "${page}/script/\\0.js")
oprig_asset(index.html "${page}/index.html")
oprig_asset(page.css ${styles})
oprig_asset(page.js ${scripts})
oprig_asset(chart.js "${OPRIG_CHART_JS}")
