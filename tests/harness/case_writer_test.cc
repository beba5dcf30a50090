// A case that is written reads back as the same case.
#include "harness/cases/case_writer.h"

#include <gmock/gmock.h>
#include <unistd.h>

#include <cstring>
#include <fstream>

#include "core/elements.h"
#include "harness/cases/catalog.h"
#include "harness/cases/trial.h"
#include "harness/launch/installation.h"

namespace oprig {
namespace {

namespace fs = std::filesystem;

std::string Bytes(const Tensor& t) {
  return Describe(t.dtype(), t.shape()) + std::string(t.data<char>(), t.bytes().size());
}

// All that a case says, with tensors known by their places, since their names may change.
std::string Facts(const Case& c) {
  std::ostringstream out;
  out << std::hexfloat << c.graph.opset << c.OpName();
  std::map<std::string, size_t> places = {{"", 0}};
  for (const auto* values : {&c.graph.inputs, &c.graph.intermediates, &c.graph.outputs}) {
    for (const Value& v : *values) {
      places.emplace(v.name, places.size());
      out << "\n" << Describe(v.dtype, v.shape) << Join(v.dims) << static_cast<int>(v.layout);
      if (const auto rule = c.scale_rules.find(v.name); rule != c.scale_rules.end())
        out << " rule " << rule->second.bias << places.at(rule->second.same_as);
      if (!v.quant) continue;
      // One number stands for any count of equal ones.
      Quantisation q = *v.quant;
      q.scale.erase(std::ranges::unique(q.scale).begin(), q.scale.end());
      q.zero_point.erase(std::ranges::unique(q.zero_point).begin(), q.zero_point.end());
      for (const float scale : q.scale) out << " " << scale;
      out << ToString(q.zero_point) << q.axis.value_or(99) << " " << q.block_size;
    }
  }
  for (const auto& [name, sizes] : c.graph.dynamic) out << name << ToString(sizes);
  for (const InputSource& source : c.data_sets[0].inputs) {
    out << "\n" << source.constant << (source.values ? Bytes(*source.values) : "");
    if (source.data)
      out << static_cast<int>(source.data->kind) << source.data->first << source.data->second;
  }
  for (const Node& node : c.graph.nodes) {
    for (const Strings* names : {&node.inputs, &node.outputs}) {
      for (const std::string& name : *names)
        out << " " << places.emplace(name, places.size()).first->second;
    }
    for (const auto& [name, attribute] : node.attrs) {
      out << "\n" << name << attribute.index();
      std::visit(
          [&]<typename T>(const T& value) {
            if constexpr (std::is_same_v<T, Tensor>) {
              out << Bytes(value);
            } else if constexpr (std::ranges::range<T>) {
              for (const auto& item : value) out << item << ",";
            } else {
              out << value;
            }
          },
          attribute);
    }
  }
  return out.str();
}

class CaseWriter : public testing::Test {
 protected:
  CaseWriter() { fs::create_directories(folder_); }
  ~CaseWriter() override { fs::remove_all(folder_); }

  std::vector<CaseEntry> Read(const std::string& text) const {
    std::ofstream(folder_ / "written.yaml") << text;
    return FindCases({folder_ / "written.yaml"}, {}, {}).All();
  }

  std::string Write(const Case& c, const std::string& name = "c") const {
    const auto save = [&](const std::string& tensor, const std::string& npy) {
      std::ofstream(folder_ / (name + tensor + ".npy"), std::ios::binary) << npy;
      return name + tensor + ".npy";
    };
    return CaseYaml(c, {.name = name, .comment = "two\nlines\r- name: no", .save = save});
  }

  fs::path folder_ = fs::temp_directory_path() / Cat("oprig-case-writer-", getpid());
};

TEST_F(CaseWriter, KeepsTheCasesOfNightly) {
  const std::vector<CaseEntry> all = FindCases({"nightly"}, {}, ShareFolder() / "cases").All();
  const size_t step = std::getenv("OPRIG_ALL") != nullptr ? 1 : 7;
  std::string text;
  for (size_t i = 0; i < all.size(); i += step) text += Write(all[i].load(), Cat("c", i));
  const std::vector<CaseEntry> again = Read(text);
  ASSERT_GT(again.size(), 1000);
  for (size_t i = 0; i < all.size(); i += step)
    ASSERT_EQ(Facts(again.at(i / step).load()), Facts(all[i].load())) << all[i].id;
}

TEST_F(CaseWriter, KeepsEveryBitOfEveryType) {
  for (const DType dtype : AllDTypes()) {
    for (const int64_t size : {0, 1, 200, 300}) {
      reference::Random random({1, 2});
      std::vector<WideInt> whole;
      std::vector<double> real = {-0.0, kInf, kNaN, 7.038531e-26F, 0x1p-149, 0x1p-1074};
      for (int64_t i = 0; i < size; ++i) {
        whole.push_back(i < 2 && !IsFloat(dtype) ? (i == 0 ? Lowest(dtype) : Highest(dtype))
                                                 : random.Next());
        if (dtype == DType::kBool) whole.back() &= 1;
        real.push_back(std::ldexp(random.Unit() - 0.5, static_cast<int>(random.Between(-20, 20))));
      }
      Tensor x(dtype, {size, 1});
      IsFloat(dtype) ? WriteElements(std::span(real).first(size), 0, x)
                     : WriteElements(whole, 0, x);
      const Case c{.graph = {.opset = 25,
                             .inputs = {{"x", dtype, x.shape()}},
                             .nodes = {{.op = "Identity", .inputs = {"x"}, .outputs = {"y"}}},
                             .outputs = {{"y"}}},
                   .data_sets = {{.inputs = {{.values = x}}}}};
      EXPECT_EQ(Facts(Read(Write(c)).at(0).load()), Facts(c)) << dtype << size;
    }
  }
}

TEST_F(CaseWriter, KeepsCustomOpsAndStoredOutputs) {
  for (const CaseEntry& entry : Read(R"(
- {name: a, op: Add, inputs: [{values: [1, .nan]}, {values: 2}], outputs: [{expected: {values: [3, .nan]}}]}
- name: b
  op: Own
  domain: my.domain
  attrs: {f: 1.0, i: 1, s: "1", t: "a: \"b\"\n", u: "null"}
  inputs: {X: {values: [1]}, gap: null, Z: {values: [2], dtype: int8}}
  outputs: {Y: {expected: {values: [4]}}}
  compare: {rtol: 1e-5}
)")) {
    const Case c = entry.load();
    const Case again = Read(Write(c)).at(0).load();
    EXPECT_EQ(Facts(again), Facts(c));
    const Value y{"y", DType::kFloat32, {c.custom ? 1 : 2}};
    EXPECT_EQ(Bytes(again.data_sets[0].outputs.at(0).expected(y)),
              Bytes(c.data_sets[0].outputs[0].expected(y)));
  }
}

TEST_F(CaseWriter, GivesTheTensorsOfAChainNamesThatAFileMayHave) {
  const Case c{.graph = {.opset = 22,
                         .inputs = {{"/a/b", DType::kFloat32, {2}}, {"$a/b", DType::kFloat32, {2}}},
                         .nodes = {{.op = "Add", .inputs = {"/a/b", "$a/b"}, .outputs = {"1"}},
                                   {.op = "Relu", .inputs = {"1"}, .outputs = {"null"}}},
                         .outputs = {{"null"}}},
               .data_sets = {{.inputs = {{}, {}}}}};
  EXPECT_EQ(Facts(Read(Write(c)).at(0).load()), Facts(c));
}

}  // namespace
}  // namespace oprig
