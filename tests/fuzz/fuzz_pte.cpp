// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/analysis/modelfigures.h"
#include "model/base/error.h"
#include "model/formats/executorch/program.h"
#include "tests/fuzz/targets.h"

using namespace nnscope;

// A .pte, by itself and then joined to a real run and to its record.
void fuzzPte(const std::uint8_t* data, std::size_t size)
{
    try {
        const TracePtr program =
            traceOfModel(std::make_shared<Model>(executorch::parseProgram({data, qsizetype(size)})));
        describeModel(*computeStatistics(program), NetworkId(0));
        judgeJoined(executorchSample().run, *program);
        judgeJoined(*program, executorchSample().record);
    } catch (const Error&) {
        // A refusal with a message is a right answer.
    }
}
