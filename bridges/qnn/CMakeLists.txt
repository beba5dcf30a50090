# Qualcomm's libraries are loaded at run time, so ONNX Runtime alone is needed to build this.
set(found FALSE)
if(TARGET oprig::ort_session)
  set(found TRUE)
endif()
oprig_bridge(FOUND ${found} LIBRARIES oprig::ort_session
  RUNTIME "ONNX Runtime 1.24 or later (conda-forge's onnxruntime-cpp)"
  INSTALL "install micromamba or conda and run scripts/add-bridge.sh qnn")

if(found)
  set(roots ${qnn_ROOT} $ENV{qnn_ROOT} "${PROJECT_SOURCE_DIR}/.deps/qnn")
  list(GET roots 0 root)
  cmake_path(ABSOLUTE_PATH root BASE_DIRECTORY "${PROJECT_SOURCE_DIR}")
  oprig_runtime_folder("${root}" root)
  set_source_files_properties(libraries.cc PROPERTIES COMPILE_DEFINITIONS "OPRIG_QNN_ROOT=\"${root}\"")
endif()
