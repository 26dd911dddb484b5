// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/findings/findings.h"
#include "model/base/error.h"
#include "model/formats/join/join.h"
#include "tests/fuzz/targets.h"

#include <cstdio>
#include <cstdlib>
#include <map>
#include <span>
#include <string_view>

namespace {

void (*chosenTarget)(const std::uint8_t*, std::size_t) = nullptr;

} // namespace

void judgeJoined(const nnscope::Trace& profile, const nnscope::Trace& description)
{
    try {
        const auto joined = std::make_shared<nnscope::Trace>(profile);
        joinDescription(*joined, description);
        findingsOf(*computeStatistics(joined));
    } catch (const nnscope::Error&) {
        // A refusal with a message is a right answer.
    }
}

// libFuzzer leaves arguments with two dashes alone.
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments)
{
    const std::map<std::string_view, decltype(chosenTarget)> targets{
        {"--capture", fuzzCapture},    {"--report", fuzzReport}, {"--model", fuzzModel},
        {"--litert", fuzzLitert},      {"--onnx", fuzzOnnx},     {"--onnxruntime", fuzzOnnxRuntime},
        {"--etdump", fuzzEtDump},      {"--pte", fuzzPte},       {"--etrecord", fuzzEtRecord},
        {"--companion", fuzzCompanion}};
    for (const char* argument : std::span(*arguments, static_cast<std::size_t>(*count))) {
        if (const auto target = targets.find(argument); target != targets.end())
            chosenTarget = target->second;
    }
    if (!chosenTarget) {
        std::fputs("Name a reader, as in --capture.\n", stderr);
        std::exit(2);
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    chosenTarget(data, size);
    return 0;
}
