// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/executorch/etdump.h"

#include "model/base/error.h"
#include "model/formats/executorch/runtime.h"
#include "model/formats/models/flattable.h"
#include "model/trace/limits.h"

#include <QHash>
#include <QtEndian>

using namespace Qt::StringLiterals;

namespace nnscope::executorch {
namespace {

// The ids of the fields of each table.
struct OfDump {
    enum { Blocks = 1 };
};
struct OfBlock {
    enum { Events = 3 };
};
struct OfEvent {
    enum { Profile };
};
struct OfProfile {
    enum { Name, Chain, Instruction, StepNumber, StepName, Metadata, Start, End };
};

constexpr qsizetype SizePrefix = 4;
constexpr QByteArrayView DumpIdentifier = "ED00";
constexpr std::int64_t UsualEventBytes = 80;

bool hasSizePrefix(QByteArrayView bytes)
{
    return bytes.size() >= 2 * SizePrefix && bytes.sliced(2 * SizePrefix).startsWith(DumpIdentifier);
}

class DumpParser {
public:
    explicit DumpParser(Dump& dump)
        : m_dump(dump)
    {
    }

    void readEvent(const FlatTable& table)
    {
        Event event{table.scalar<std::uint64_t>(OfProfile::Start), table.scalar<std::uint64_t>(OfProfile::End)};
        const QByteArrayView name = table.contents(OfProfile::Name, 1);
        const QByteArrayView step = table.contents(OfProfile::StepName, 1);
        const int stepNumber = table.scalar<int>(OfProfile::StepNumber, -1);
        const bool isOuterKernel = QLatin1StringView(name) == NamelessKernel;
        event.sort = !step.isEmpty() || stepNumber != -1     ? Event::Step
            : isOuterKernel || name.startsWith(KernelPrefix) ? Event::Kernel
            : name == "DELEGATE_CALL"                        ? Event::Call
            : name == "Method::execute"                      ? Event::Inference
                                                             : Event::Other;
        const int chain = table.scalar<int>(OfProfile::Chain);
        const int instruction = table.scalar<int>(OfProfile::Instruction, -1);
        // A delegate may also log while it is being loaded, and then no call shows its unit.
        if (event.sort == Event::Step && (chain < 0 || instruction < 0))
            return;
        if (event.sort < Event::Other)
            event.instruction = instructionNumber(chain, instruction);

        // The outer event has the whole time of the instruction, and the inner one the kernel's name.
        if (isOuterKernel && m_awaitsOuter && m_dump.events.back().instruction == event.instruction) {
            event.name = m_dump.events.back().name;
            m_dump.events.back() = event;
        } else {
            event.name = intern(event.sort != Event::Step ? name
                                    : step.isEmpty()      ? QByteArrayView("Step " + QByteArray::number(stepNumber))
                                                          : step);
            m_dump.events.push_back(event);
        }
        m_awaitsOuter = event.sort == Event::Kernel && !isOuterKernel;
    }

    void endBlock()
    {
        m_dump.events.emplace_back();
        m_awaitsOuter = false;
    }

private:
    Index intern(QByteArrayView name)
    {
        name.truncate(std::min<qsizetype>(name.size(), limits::UsualLabel));
        if (const auto known = m_names.constFind(QByteArray::fromRawData(name.data(), name.size()));
            known != m_names.cend())
            return *known;
        const Index id = limits::check(m_dump.names.size(), limits::Layers, "names of events");
        m_dump.names.push_back(QString::fromUtf8(name));
        return *m_names.insert(name.toByteArray(), id);
    }

    Dump& m_dump;
    QHash<QByteArray, Index> m_names;
    bool m_awaitsOuter = false;
};

} // namespace

// The runtime writes the size first. Its Python tools do not.
bool isDump(const QByteArray& beginning)
{
    return hasSizePrefix(beginning) || beginning.mid(SizePrefix).startsWith(DumpIdentifier);
}

Dump parseDump(QByteArrayView bytes, const std::function<void(std::int64_t)>& passed, const ReadingTerms& terms)
{
    Dump dump;
    if (hasSizePrefix(bytes)) {
        const qint64 size = SizePrefix + qint64(qFromLittleEndian<quint32>(bytes.data()));
        // The first inference lies at the file's end, and the list of them at its beginning.
        if (size > bytes.size())
            throw Error(u"is cut short: it has %1 of its %2 bytes."_s.arg(bytes.size()).arg(size));
        dump.hasSecondDump = hasSizePrefix(bytes.sliced(size));
        bytes = bytes.first(size).sliced(SizePrefix);
    }
    if (bytes.size() >= qsizetype(FLATBUFFERS_MAX_BUFFER_SIZE))
        throw LimitError(u"An ETDump has at most 2 GiB."_s);

    constexpr std::size_t Slack = 1 << 20;
    FlatFile file(bytes, 2 * bytes.size() + Slack);
    const FlatTable root = file.root();
    const auto blocks = static_cast<double>(root.contents(OfDump::Blocks, sizeof(flatbuffers::uoffset_t)).size())
        / sizeof(flatbuffers::uoffset_t);
    DumpParser parser(dump);
    double done = 0;
    int percent = 0;
    root.forEachTable(OfDump::Blocks, limits::Spans, "blocks", [&](const FlatTable& block) {
        if (terms.stop.stop_requested())
            return;
        block.forEachTable(OfBlock::Events, limits::Spans, "events", [&](const FlatTable& event) {
            if (const FlatTable profile = event.table(OfEvent::Profile))
                parser.readEvent(profile);
            passed(UsualEventBytes);
        });
        parser.endBlock();
        if (const int now = static_cast<int>(100 * ++done / blocks);
            terms.progress && std::exchange(percent, now) != now)
            terms.progress(ShareOfParsing * done / blocks);
    });
    return dump;
}

} // namespace nnscope::executorch
