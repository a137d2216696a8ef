#pragma once

#include <hwy/targets.h>

namespace mote::test {

/// While it lives, the simulation runs on one of `hwy::SupportedAndGeneratedTargets()`.
class OnInstructionSet {
 public:
  explicit OnInstructionSet(std::int64_t target) { hwy::SetSupportedTargetsForTest(target); }
  OnInstructionSet(const OnInstructionSet&) = delete;
  OnInstructionSet& operator=(const OnInstructionSet&) = delete;
  ~OnInstructionSet() { hwy::SetSupportedTargetsForTest(0); }
};

}  // namespace mote::test
