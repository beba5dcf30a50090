// The bridge to oneDNN's CPU engine. Each op becomes one primitive, a few, or a post-op.
#include <oneapi/dnnl/dnnl_debug.h>

#include "bridges/onednn/ops/families.h"

// <omp.h> belongs to one compiler, and tools built on another do not find it.
extern "C" void omp_set_num_threads(int count);  // NOLINT(readability-identifier-naming)

namespace oprig::onednn {
namespace {

Lowerings AllOps() {
  Lowerings all;
  for (const auto family : {BinaryOps, ConvolutionOps, EltwiseOps, MatrixProductOps, MovementOps,
                            NormalisationOps, PoolOps, ReductionOps, ResamplingOps}) {
    all.merge(family());
  }
  return all;
}

Layout ParseLayout(const std::string& name) {
  const std::map<std::string, Layout> layouts = {{"nchw", Layout::kChannelsFirst},
                                                 {"nhwc", Layout::kChannelsLast},
                                                 {"nChw8c", Layout::kBlocked8},
                                                 {"nChw16c", Layout::kBlocked16}};
  Require(layouts.contains(name), "option 'layout' is nchw, nhwc, nChw8c or nChw16c, not '", name,
          "'");
  return layouts.at(name);
}

class OneDnn : public sdk::Bridge {
 public:
  DeviceFacts Open(sdk::Options& options) override {
    const auto threads = options.Get<int64_t>("threads", 1);
    const auto layout = options.Get<std::string>("layout", "nhwc");
    Require(threads >= 1 && threads <= 1024, "option 'threads' is from 1 to 1024");
    layout_ = ParseLayout(layout);
    omp_set_num_threads(static_cast<int>(threads));
    // Without the cache, a case that is rerun alone builds what it built in the suite.
    Check(dnnl_set_primitive_cache_capacity(0));
    engine_ = Create(dnnl_engine_create, dnnl_cpu, size_t{0});

    const dnnl_version_t& version = *dnnl_version();
    dnnl_fpmath_mode_t fpmath{};
    Check(dnnl_get_default_fpmath_mode(&fpmath));
    return {.runtime = "oneDNN",
            .version = Cat(version.major, '.', version.minor, '.', version.patch),
            .evidence = Evidence::kHost,
            .details = {{"isa", dnnl_cpu_isa2str(dnnl_get_effective_cpu_isa())},
                        {"fpmath", dnnl_fpmath_mode2str(fpmath)},
                        {"layout", layout},
                        {"threads", std::to_string(threads)}}};
  }

  std::unique_ptr<sdk::Program> Build(const Graph& graph) override {
    auto plan = std::make_unique<Plan>(graph, engine_.get());
    for (size_t next = 0; next < graph.nodes.size();) {
      const Node& node = graph.nodes[next];
      SupportedIf(node.domain.empty(), "domain ", node.domain);
      const auto lower = ops_.find(node.op);
      SupportedIf(lower != ops_.end(), "oneDNN has no primitive for ", node.op);
      const Node* covered = &node;
      lower->second({graph, node, *plan, layout_, covered});
      next = covered - graph.nodes.data() + 1;
    }
    return plan;
  }

 private:
  const Lowerings ops_ = AllOps();
  Layout layout_{};
  Owned<dnnl_engine> engine_;
};

}  // namespace
}  // namespace oprig::onednn

int main(int /*argc*/, char** argv) {
  oprig::onednn::OneDnn bridge;
  return oprig::sdk::Serve(bridge, argv);
}
