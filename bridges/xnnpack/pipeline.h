// A graph as XNNPACK operators that run in turn. A Relu or Clip becomes the clamp of the one
// before.
#pragma once

#include <list>

#include "bridges/sdk/bridge.h"
#include "bridges/xnnpack/lowering.h"

namespace oprig::xnn {

class Pipeline : public sdk::Program {
 public:
  Pipeline(const Graph& graph, pthreadpool_t pool);

  void Run(sdk::Io& io) override;

 private:
  struct Stage {
    // Of one node, with the outputs of the last node that is fused into it.
    Graph graph;
    Runner runner;
  };

  // Returns the last node that the new stage covers.
  const Node& AddStage(const Node& node, pthreadpool_t pool);

  const Graph& graph_;
  // Runners refer to their stage's graph, so stages must not move.
  std::list<Stage> stages_;
};

}  // namespace oprig::xnn
