#include "harness/launch/device_file.h"

#include <algorithm>

#include "harness/launch/blob_source.h"
#include "harness/launch/installation.h"
#include "harness/yaml/file_kind.h"
#include "harness/yaml/id_patterns.h"
#include "harness/yaml/load.h"
#include "harness/yaml/spelling.h"
#include "reference/registry.h"

namespace oprig {
namespace {

namespace fs = std::filesystem;

// A script or a program that lies beside the device file is found from any working folder.
std::string ReadArgument(const Yaml& argument) {
  const std::string& text = argument.Text();
  const fs::path beside = argument.where().file->parent_path() / text;
  std::error_code ignored;
  const bool is_path = text.find_first_of("./") != std::string::npos;
  return is_path && fs::is_regular_file(beside, ignored) ? fs::absolute(beside).string() : text;
}

Strings ReadCommand(const Yaml& words, const char* complaint) {
  if (!words.IsList() || words.Items().empty()) words.Fail(complaint);
  Strings command;
  for (const Yaml& word : words.Items()) command.push_back(ReadArgument(word));
  return command;
}

Device ReadProgram(const Yaml& spec) {
  const Yaml* bridge = spec.Find("bridge");
  const Yaml* command = spec.Find("command");
  if ((bridge == nullptr) == (command == nullptr))
    spec.Fail("a device needs either 'bridge' or 'command'");
  if (bridge != nullptr) {
    std::optional<Device> device = BridgeDevice(bridge->Text());
    if (!device)
      bridge->Fail(
          Cat("there is no bridge '", bridge->Text(), "'", Suggest(bridge->Text(), BridgeNames())));
    return *device;
  }
  return {.command = ReadCommand(
              *command,
              "'command' is a list of a program and its arguments, as in [python3, bridge.py]")};
}

OptionValue ReadOption(const Yaml& value) {
  const std::string& text = value.Text();
  if (value.quoted()) return text;
  if (!value.TryNumber()) return value.TryInteger() ? OptionValue(value.Bool()) : text;
  if (value.TryInteger() && text.find('.') == std::string::npos) return value.Int();
  return std::isfinite(value.Number()) ? OptionValue(value.Number()) : text;
}

double ReadSeconds(const Yaml& value) {
  constexpr double kLongest = 1e6;
  if (!(value.Number() > 0 && value.Number() <= kLongest))
    value.Fail("a time-out is in seconds, above 0 and up to a million");
  return value.Number();
}

Timeouts ReadTimeouts(const Yaml& spec) {
  Timeouts timeouts;
  if (!spec.IsMap()) {
    timeouts.build = timeouts.run = ReadSeconds(spec);
    // A tight limit for a case is not meant for loading the runtime.
    timeouts.start = std::max(timeouts.start, timeouts.run);
    return timeouts;
  }
  spec.AllowKeys({"start", "build", "run", "recover"}, "'timeout'");
  if (const Yaml* start = spec.Find("start")) timeouts.start = ReadSeconds(*start);
  if (const Yaml* build = spec.Find("build")) timeouts.build = ReadSeconds(*build);
  if (const Yaml* run = spec.Find("run")) timeouts.run = ReadSeconds(*run);
  if (const Yaml* recover = spec.Find("recover")) timeouts.recover = ReadSeconds(*recover);
  return timeouts;
}

bool IsTypeName(const Yaml& name) {
  try {
    name.Type();
    return true;
  } catch (const InvalidInput&) {
    return false;
  }
}

// A key whose value is a mapping names an op or a type, and wins over the keys beside it.
void ReadNumerics(const Yaml& spec, const NumericsRule& scope, std::vector<NumericsRule>& rules) {
  for (const Yaml::Entry& entry : spec.Entries()) {
    if (entry.value.IsMap()) continue;
    NumericsRule& rule = rules.emplace_back(scope);
    rule.key = entry.key.Text();
    rule.text = LowerCase(entry.value.Text());
    if (!entry.value.TryNumber() && entry.value.TryBool())
      rule.text = entry.value.Bool() ? "true" : "false";
    entry.key.Blame([&] { Numerics().Set(rule.key, rule.text); });
  }
  for (const Yaml::Entry& entry : spec.Entries()) {
    if (!entry.value.IsMap()) continue;
    NumericsRule narrower = scope;
    entry.key.Blame([&] {
      const std::string& name = entry.key.Text();
      const std::string op(Respelled(name, reference::OpNames()));
      if (name.find('.') != std::string::npos) {
        // A custom op, after its domain.
        narrower.op = name;
      } else if (op != LowerCase(op) && !IsTypeName(entry.key)) {
        narrower.op = reference::VersionsOf(op).front().op->name;
      } else {
        narrower.dtype = entry.key.Type();
      }
    });
    ReadNumerics(entry.value, narrower, rules);
  }
}

// One number is for every type, but asks no more of any than correct rounding always gives. That
// has the fewest bits, 1.24 below the type's, where one value just above a power of 2 outweighs the
// others and is off by half an ulp.
std::map<DType, double> ReadMinBits(const Yaml& spec) {
  constexpr double kRoundingLoss = 1.25;
  const auto read = [](const Yaml& bits, double most) {
    if (!(bits.Number() >= 0 && bits.Number() <= most))
      bits.Fail(Cat("'min_bits' is from 0 to ", most, " here"));
    return bits.Number();
  };
  std::map<DType, double> floors;
  if (spec.IsMap()) {
    for (const Yaml::Entry& entry : spec.Entries()) {
      const DType dtype = entry.key.Type();
      if (!IsFloat(dtype)) entry.key.Fail("'min_bits' is for float types");
      floors[dtype] = read(entry.value, FormatOf(dtype).FractionBits());
    }
    return floors;
  }
  for (const DType dtype : AllDTypes()) {
    if (IsFloat(dtype))
      floors[dtype] = std::min(read(spec, kFloat64Format.FractionBits()),
                               FormatOf(dtype).FractionBits() - kRoundingLoss);
  }
  return floors;
}

void ReadWorker(const Yaml& spec, Device& device) {
  if (const Yaml* env = spec.Find("env")) {
    for (const auto& [key, value] : env->Entries()) {
      if (key.Text().empty() || key.Text().find('=') != std::string::npos)
        key.Fail("write a variable as NAME: value");
      device.env[key.Text()] = value.Text();
    }
  }
  if (const Yaml* options = spec.Find("options")) {
    for (const auto& [key, value] : options->Entries())
      device.options[key.Text()] = ReadOption(value);
  }
  if (const Yaml* timeout = spec.Find("timeout")) device.timeouts = ReadTimeouts(*timeout);
  if (const Yaml* jobs = spec.Find("jobs")) {
    if (jobs->Int() < 1 || jobs->Int() > 1024) jobs->Fail("'jobs' is from 1 to 1024");
    device.jobs = static_cast<int>(jobs->Int());
  }
}

// It has the options and time-outs of the device that it compiles for, under those of its own.
std::shared_ptr<BlobSource> ReadCompiler(const Yaml& spec, const Device& target) {
  spec.AllowKeys({"bridge", "command", "env", "options", "timeout", "jobs", "cache"}, "'build'");
  Device compiler = ReadProgram(spec);
  compiler.name = target.name;
  compiler.options = UnitsOf(target).front().options;
  compiler.timeouts = target.timeouts;
  ReadWorker(spec, compiler);
  const Yaml* cache = spec.Find("cache");
  if (cache != nullptr && cache->Text().starts_with('~'))
    cache->Fail("write the home folder out; no shell reads this");
  return std::make_shared<BlobSource>(
      std::move(compiler),
      cache != nullptr ? cache->where().file->parent_path() / cache->Text() : DefaultBlobCache());
}

// What lies beside the device file, or else the name of something shipped.
std::string ReadPath(const Yaml& name) {
  const fs::path beside = name.where().file->parent_path() / name.Text();
  std::error_code absent;
  return fs::exists(beside, absent) ? beside.string() : name.Text();
}

void ReadHosts(const Yaml& spec, Device& device) {
  const Yaml* hosts = spec.Find("hosts");
  const Device filled = UnitOf(device, "");
  const bool named = filled.command != device.command || filled.env != device.env ||
                     filled.options != device.options;
  if (hosts == nullptr) {
    if (named || filled.recover != device.recover) spec.Fail("\"{host}\" needs a list of 'hosts'");
    return;
  }
  for (const Yaml& host : hosts->Words()) {
    if (host.Text().empty() || host.Text().starts_with('-')) host.Fail("this is no name of a host");
    if (std::ranges::count(device.hosts, host.Text()) > 0) host.Fail("this host is named twice");
    device.hosts.push_back(host.Text());
  }
  if (device.hosts.empty()) hosts->Fail("'hosts' is empty");
  if (!named)
    hosts->Fail("all would be the same board: put \"{host}\" in 'command', 'env' or 'options'");
}

void ReadLab(const Yaml& spec, Device& device) {
  if (const Yaml* recover = spec.Find("recover")) {
    device.recover = ReadCommand(
        *recover, "'recover' is a list of a program and its arguments, as in [pdu, cycle, b01]");
  }
  ReadHosts(spec, device);
  if (const Yaml* health = spec.Find("health")) device.health = ReadPath(*health);
  if (const Yaml* lock = spec.Find("lock")) {
    const std::optional<bool> wanted =
        lock->quoted() || lock->TryNumber() ? std::nullopt : lock->TryBool();
    device.lock = !wanted ? lock->Text() : (*wanted ? device.name : "");
  }
  if (const Yaml* require = spec.Find("require")) device.require = ReadIdPatterns(*require);
  if (const Yaml* known = spec.Find("known")) {
    for (const Yaml& file : known->Words()) device.known.push_back(ReadPath(file));
  }
}

Device ReadDevice(const Yaml& name, const Yaml& spec) {
  spec.AllowKeys({"bridge", "command", "env", "options", "numerics", "min_bits", "timeout", "jobs",
                  "evidence", "build", "hosts", "recover", "health", "lock", "require", "known"},
                 "a device");
  Device device = ReadProgram(spec);
  device.name = name.Text();
  if (device.name.find('@') != std::string::npos)
    name.Fail("in a device's name, '@' is kept for the units of pools");
  ReadWorker(spec, device);
  ReadLab(spec, device);
  if (const Yaml* numerics = spec.Find("numerics")) ReadNumerics(*numerics, {}, device.numerics);
  if (const Yaml* bits = spec.Find("min_bits")) device.min_bits = ReadMinBits(*bits);
  if (const Yaml* evidence = spec.Find("evidence")) {
    const std::string word = LowerCase(evidence->Text());
    if (word != "hardware" && word != "simulator")
      evidence->Fail("'evidence' is hardware or simulator, for a bridge that says host");
    device.evidence = word == "hardware" ? Evidence::kHardware : Evidence::kSimulator;
  }
  if (const Yaml* build = spec.Find("build")) device.blobs = ReadCompiler(*build, device);
  return device;
}

}  // namespace

std::vector<Device> ReadDeviceFile(const fs::path& path) {
  std::vector<Device> devices;
  for (const Yaml& document : LoadYaml(path)) {
    ExpectKind(document, FileKind::kDevices);
    document.AllowKeys({"devices"}, "a device file");
    for (const auto& [name, spec] : document.At("devices", "a device file").Entries()) {
      if (std::ranges::count(devices, name.Text(), &Device::name) > 0) {
        name.Fail(Cat("there is another device '", name.Text(), "' (rename one)"));
      }
      devices.push_back(ReadDevice(name, spec));
    }
  }
  Require(!devices.empty(), path.native(),
          ":1:1: there are no devices here (the file starts with 'devices:')");
  return devices;
}

Device FindDevice(const std::string& name, const std::vector<Device>& named) {
  if (const auto found = std::ranges::find(named, name, &Device::name); found != named.end())
    return *found;
  if (const size_t at = name.find('@'); at != name.npos) {
    const Device pool = FindDevice(name.substr(0, at), named);
    const std::string host = name.substr(at + 1);
    Require(std::ranges::count(pool.hosts, host) > 0, pool.name, " has no host '", host, "'",
            Suggest(host, pool.hosts));
    return UnitOf(pool, host);
  }
  if (std::optional<Device> bridge = BridgeDevice(name)) return *bridge;
  std::vector<std::string> known = BridgeNames();
  for (const Device& device : named) known.push_back(device.name);
  throw InvalidInput(Cat(
      "there is no device '", name, "'", Suggest(name, known),
      named.empty() ? "; `oprig devices` lists the bridges, and --devices FILE names more" : ""));
}

std::vector<Device> FindDevices(const std::vector<std::string>& names, const fs::path& file) {
  const std::vector<Device> named = file.empty() ? std::vector<Device>() : ReadDeviceFile(file);
  std::vector<Device> devices;
  for (const std::string& name : names) {
    Require(std::ranges::count(devices, name, &Device::name) == 0, "the device '", name,
            "' is named twice");
    devices.push_back(FindDevice(name, named));
  }
  return devices;
}

}  // namespace oprig
