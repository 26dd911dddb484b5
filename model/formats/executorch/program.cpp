// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/executorch/program.h"

#include "model/base/error.h"
#include "model/formats/executorch/methodvalues.h"
#include "model/formats/executorch/runtime.h"
#include "model/formats/executorch/xnnpackgraph.h"
#include "model/formats/xnnpack/xnnpackkinds.h"

#include <QtEndian>

#include <numeric>

using namespace Qt::StringLiterals;

namespace nnscope::executorch {
namespace {

// The ids of the fields of each table.
struct OfProgram {
    enum { Methods = 1, InlineConstants, InlineBlobs, Segments, Constants };
};
struct OfSegment {
    enum { Offset, Size };
};
struct OfConstants {
    enum { Offsets = 1 };
};
struct OfMethod {
    enum { Name, Values = 2, Inputs, Outputs, Chains, Kernels, Delegates };
};
struct OfChain {
    enum { Instructions = 2 };
};
struct OfInstruction {
    enum { Sort, Content };
    enum { KernelCall = 1, DelegateCall, Move, Jump };
};
struct OfCall {
    enum { Callee, Arguments };
};
struct OfDelegate {
    enum { Id, Blob };
};
struct OfBlob {
    enum { IsInSegment, Number };
};

constexpr std::size_t MostMethods = 1000;

class ProgramParser {
public:
    ProgramParser(QByteArrayView bytes, const SkippedWeights& skipped)
        : m_bytes(bytes)
        , m_file(bytes)
        , m_skipped(skipped)
    {
    }

    Model parse()
    {
        const FlatTable root = m_file.root();
        for (const FlatTable& segment : root.tables(OfProgram::Segments, limits::Tensors, "segments"))
            m_segments.push_back(bytesOfSegment(segment));
        m_inlineBlobs = root.tables(OfProgram::InlineBlobs, limits::Layers, "partitions");
        m_constants = root.table(OfProgram::Constants).contents(OfConstants::Offsets, sizeof(std::uint64_t)).size()
                / sizeof(std::uint64_t)
            + root.contents(OfProgram::InlineConstants, sizeof(flatbuffers::uoffset_t)).size()
                / sizeof(flatbuffers::uoffset_t);

        Model model{.format = ProgramFormat};
        for (const FlatTable& method : root.tables(OfProgram::Methods, MostMethods, "methods")) {
            // Many methods only return a number about the model.
            if (ModelGraph graph = readMethod(method); !graph.operators.empty())
                model.graphs.push_back(std::move(graph));
        }
        if (model.graphs.empty())
            throw Error(u"has no method that computes anything."_s);
        linkGraphs(model);
        return model;
    }

private:
    QByteArrayView bytesOfSegment(const FlatTable& segment) const
    {
        constexpr qsizetype Header = 8;
        constexpr qsizetype BaseOfSegments = 24;
        const auto whole = static_cast<std::uint64_t>(m_bytes.size());
        const auto offset = segment.scalar<std::uint64_t>(OfSegment::Offset);
        const auto size = segment.scalar<std::uint64_t>(OfSegment::Size);
        if (size == 0)
            return {};
        if (whole < BaseOfSegments + sizeof(quint64) || !m_bytes.sliced(Header).startsWith("eh"))
            throw Error(u"is damaged: it has segments, but no header that says where they lie."_s);
        const auto base = qFromLittleEndian<quint64>(m_bytes.data() + BaseOfSegments);
        if (base > whole || offset > whole - base || size > whole - base - offset)
            throw Error(u"is cut short: some of its weights or partitions lie beyond its %1 bytes."_s.arg(whole));
        return m_bytes.sliced(qsizetype(base + offset), qsizetype(size));
    }

    ModelGraph readMethod(const FlatTable& method)
    {
        m_draft.graph = {.name = method.text(OfMethod::Name).left(limits::UsualLabel), .isEntry = true};
        ModelGraph& graph = m_draft.graph;
        MethodValues values(method.tables(OfMethod::Values, 10 * limits::Tensors, "values"), m_constants, m_draft);
        m_kernels = method.tables(OfMethod::Kernels, limits::Layers, "kinds of operator");
        m_delegates = method.tables(OfMethod::Delegates, limits::Layers, "partitions");
        m_partitions = 0;
        for (const int input : method.numbers<int>(OfMethod::Inputs))
            values.setVariable(input);
        for (const int input : tensorsAmong(values, method.numbers<int>(OfMethod::Inputs)))
            graph.inputs.push_back(values.write(input));
        for (std::int64_t number = 0; const FlatTable& chain : method.tables(OfMethod::Chains, MostMethods, "chains"))
            readChain(chain.tables(OfChain::Instructions, limits::Connections, "instructions"), number++, values);
        for (const int output : tensorsAmong(values, method.numbers<int>(OfMethod::Outputs)))
            graph.outputs.push_back(values.read(output));
        linkTensors(graph);
        return std::move(graph);
    }

    static std::vector<int> tensorsAmong(MethodValues& values, const std::vector<int>& arguments)
    {
        std::vector<int> tensors;
        for (const int argument : arguments)
            std::ranges::copy(values.tensorsIn(argument), std::back_inserter(tensors));
        return tensors;
    }

    /// For each instruction, how many jumps pass over it.
    static std::vector<int> jumpsOver(const std::vector<FlatTable>& instructions)
    {
        std::vector<int> jumps(instructions.size() + 1);
        for (std::size_t from = 0; from < instructions.size(); ++from) {
            if (instructions[from].scalar<std::uint8_t>(OfInstruction::Sort) != OfInstruction::Jump)
                continue;
            const std::size_t to = checkedIndex(instructions[from].table(OfInstruction::Content).scalar<int>(1),
                                                jumps.size(), "instruction");
            ++jumps[std::min(from, to)];
            --jumps[std::max(from, to)];
        }
        std::partial_sum(jumps.begin(), jumps.end(), jumps.begin());
        return jumps;
    }

    void readChain(const std::vector<FlatTable>& instructions, std::int64_t chain, MethodValues& values)
    {
        const std::vector<int> jumps = jumpsOver(instructions);
        for (std::size_t position = 0; position < instructions.size(); ++position) {
            const auto sort = instructions[position].scalar<std::uint8_t>(OfInstruction::Sort);
            const FlatTable content = instructions[position].table(OfInstruction::Content);
            const Lowering lowering{.instruction = instructionNumber(chain, std::int64_t(position)),
                                    .isConditional = jumps[position] > 0};
            const std::size_t first = m_draft.graph.operators.size();
            if (sort == OfInstruction::KernelCall)
                readKernel(content, lowering, values);
            else if (sort == OfInstruction::DelegateCall)
                readPartition(content, lowering, values);
            else if (sort == OfInstruction::Move)
                values.move(content.scalar<int>(0), content.scalar<int>(1));
            // The work of a loop or a branch depends on the data.
            for (Operator& each : std::span(m_draft.graph.operators).subspan(first)) {
                if (lowering.isConditional)
                    each.multiplyAccumulates.reset();
            }
        }
    }

    // The last argument is the result, and the tensors that the kernel writes it to come just before.
    void readKernel(const FlatTable& call, const Lowering& lowering, MethodValues& values)
    {
        const QString name =
            m_kernels[checkedIndex(call.scalar<int>(OfCall::Callee), m_kernels.size(), "kernel")].text(0).left(
                limits::UsualLabel);
        std::vector<int> given = call.numbers<int>(OfCall::Arguments);
        const std::vector<int> results = given.empty() ? given : values.tensorsIn(given.back());
        if (results.empty() && !given.empty())
            values.setVariable(given.back());
        const QSet<int> written(results.begin(), results.end());
        const auto isResult = [&](int value) {
            const std::vector<int> tensors = values.tensorsIn(value);
            return !tensors.empty() && written.contains(tensors.front());
        };
        // One that works in place also reads its first.
        while (given.size() > (name.endsWith(u'_') ? 1 : 0) && isResult(given.back()))
            given.pop_back();

        Operator kernel{.lowering = lowering};
        std::vector<Argument> arguments;
        for (const int value : given) {
            Argument& argument = arguments.emplace_back(Argument{.numbers = values.numbersIn(value)});
            for (const int tensor : values.tensorsIn(value))
                kernel.inputs.push_back(argument.tensor = values.read(tensor));
        }
        for (const int result : results) {
            // A normalisation also returns the statistics that only training has.
            if (kernel.outputs.empty() || !values.isEmpty(result))
                kernel.outputs.push_back(values.write(result));
        }
        describeKernel(kernel, name, arguments, m_draft.graph.tensors);
        kernel.isConstant &= std::ranges::none_of(given, [&](int value) { return values.isVariable(value); });
        m_draft.add(std::move(kernel));
    }

    void readPartition(const FlatTable& call, Lowering lowering, MethodValues& values)
    {
        const FlatTable& delegate =
            m_delegates[checkedIndex(call.scalar<int>(OfCall::Callee), m_delegates.size(), "delegate")];
        const FlatTable place = delegate.table(OfDelegate::Blob);
        const auto number = place.scalar<Index>(OfBlob::Number);
        const bool isInSegment = place.scalar<std::uint8_t>(OfBlob::IsInSegment) != 0;
        const QByteArrayView blob = isInSegment
            ? m_segments[checkedIndex(number, m_segments.size(), "segment")]
            : m_inlineBlobs[checkedIndex(number, m_inlineBlobs.size(), "partition")].contents(0, 1);
        lowering.delegate = nameOfDelegate(delegate.text(OfDelegate::Id).left(limits::UsualLabel));
        lowering.partition = nameOfPartition(lowering.delegate, ++m_partitions);
        const std::vector<int> arguments = call.numbers<int>(OfCall::Arguments);
        const QString key = u"partition %1 %2"_s.arg(int(isInSegment)).arg(number);
        if (lowering.delegate != XnnpackBackend || !readXnnpackGraph({blob, key, arguments, lowering}, values, m_draft))
            addOpaquePartition(tensorsAmong(values, arguments), lowering, blob.size(), key, values);
        m_skipped(blob.size());
    }

    // Its arguments are its inputs and then its outputs, and nothing says how many there are of each.
    void addOpaquePartition(const std::vector<int>& tensors, const Lowering& lowering, std::int64_t size,
                            const QString& key, MethodValues& values)
    {
        std::size_t inputs = tensors.empty() ? 0 : tensors.size() - 1;
        while (inputs > 1 && !values.isAvailable(tensors[inputs - 1]))
            --inputs;
        Operator partition{.kind = lowering.delegate, .mayMultiply = true, .isOpaque = true, .lowering = lowering};
        for (std::size_t position = 0; position < tensors.size(); ++position) {
            if (position < inputs)
                partition.inputs.emplace_back(values.read(tensors[position]));
            else
                partition.outputs.push_back(values.write(tensors[position]));
        }
        if (size > 0) {
            partition.inputs.emplace_back(m_draft.add(ModelTensor{.name = u"What the delegate compiled"_s,
                                                                  .dataType = u"uint8"_s,
                                                                  .bits = 8,
                                                                  .shape = {{size}},
                                                                  .storedBytes = size,
                                                                  .storage = m_draft.storageOf(key)}));
        }
        m_draft.add(std::move(partition));
    }

    QByteArrayView m_bytes;
    FlatFile m_file;
    const SkippedWeights& m_skipped;
    GraphDraft m_draft;
    std::vector<QByteArrayView> m_segments;
    std::vector<FlatTable> m_inlineBlobs;
    std::size_t m_constants = 0;

    // These are of the method in hand.
    std::vector<FlatTable> m_kernels;
    std::vector<FlatTable> m_delegates;
    std::int64_t m_partitions = 0;
};

} // namespace

Model parseProgram(QByteArrayView bytes, const SkippedWeights& skipped)
{
    return ProgramParser(bytes, skipped).parse();
}

} // namespace nnscope::executorch
