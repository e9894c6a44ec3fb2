#pragma once

#include <random>
#include <utility>
#include <vector>

#include "demo/terms.hpp"

namespace demo {

// The same throws everywhere. The standard fixes an engine's numbers, but not what its
// distributions or std::shuffle make of them.
class Dice {
 public:
  Count between(Count lowest, Count highest) {
    return lowest + static_cast<Count>(engine_()) % (highest - lowest + 1);
  }

  bool chance(Count percent) { return between(1, 100) <= percent; }

  template <class List>
  const auto& one_of(const List& list) {
    return list[engine_() % list.size()];
  }

  template <class T>
  void shuffle(std::vector<T>& list) {
    for (std::size_t rest = list.size(); rest > 1; --rest) {
      std::swap(list[rest - 1], list[engine_() % rest]);
    }
  }

 private:
  std::mt19937 engine_{1987};
};

// Rounded down to two leading digits, as people choose prices and quantities.
inline Count round_figure(Count number) {
  return number < 100 ? number : round_figure(number / 10) * 10;
}

}  // namespace demo
