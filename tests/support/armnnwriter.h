// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/armnn/layerfacts.h"
#include "model/trace/tracewriter.h"

namespace nnscope::test {

/// For traces made by hand. Its snapshots state what Arm NN's readers would, from names, kinds and backends.
class ArmnnWriter : public TraceWriter {
public:
    std::shared_ptr<Trace> snapshot()
    {
        for (Layer& layer : trace().layers) {
            armnn::describeByName(layer);
            armnn::describeByKind(layer, layer.details.kind);
        }
        return TraceWriter::snapshot(armnn::describeGraph);
    }
};

} // namespace nnscope::test
