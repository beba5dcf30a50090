# A root is an installation, a wheel's `openvino` folder, or a Python environment that has the wheel.
set(hints)
foreach(root ${openvino_ROOT} $ENV{openvino_ROOT} "${PROJECT_SOURCE_DIR}/.deps/openvino")
  file(GLOB wheels "${root}/lib/python*/site-packages/openvino")
  list(APPEND hints "${root}" "${root}/runtime" ${wheels})
endforeach()
if(NOT "${hints}" STREQUAL "${OPRIG_OPENVINO_HINTS}")
  unset(OpenVINO_DIR CACHE)
  set(OPRIG_OPENVINO_HINTS "${hints}" CACHE INTERNAL "")
endif()
find_package(OpenVINO CONFIG QUIET COMPONENTS Runtime ONNX HINTS ${hints})

set(found ${OpenVINO_FOUND})
set(advice "run scripts/add-bridge.sh openvino, or configure with -Dopenvino_ROOT=DIR")
# The manylinux2014 wheels have the std::string of before C++11, which the SDK cannot be linked with.
if(OpenVINO_GLIBCXX_USE_CXX11_ABI STREQUAL "0")
  set(found FALSE)
  set(advice "the OpenVINO in ${OpenVINO_DIR} has the old C++ ABI; install a manylinux_2_28 wheel")
endif()

oprig_bridge(FOUND ${found} LIBRARIES openvino::runtime INSTALL "${advice}"
  RUNTIME "OpenVINO ${OpenVINO_VERSION} (PyPI's openvino)")
