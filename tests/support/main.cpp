#include <gmock/gmock.h>

#include "gl/worker.hpp"

int main(int argc, char** argv) {
  fxreel::serve_if_worker({argv, argv + argc});
  testing::InitGoogleMock(&argc, argv);
  return RUN_ALL_TESTS();
}
