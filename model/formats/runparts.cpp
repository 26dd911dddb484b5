// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/runparts.h"

#include "model/formats/formats.h"
#include "model/formats/join/hostjoin.h"
#include "model/formats/join/join.h"
#include "model/formats/join/problems.h"
#include "model/formats/problems.h"
#include "model/text/format.h"

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

class SecondRunError : public Error {
public:
    using Error::Error;
};

QString listed(const QStringList& names)
{
    constexpr qsizetype Most = 10;
    return names.mid(0, Most).join(u", ") + (names.size() > Most ? u" and more"_s : QString());
}

} // namespace

RunParts::RunParts(std::stop_token stop, ProgressHandler progress, Purpose purpose)
    : m_stop(std::move(stop))
    , m_progress(std::move(progress))
    , m_purpose(purpose)
{
}

void RunParts::read(InputFile& file)
{
    if (file.isArchive())
        readArchive(file);
    else
        readOne(file);
    if (!file.truncation().isEmpty())
        m_problems.push_back({problem::FramingLost, 1, {printable(file.truncation())}});
}

void RunParts::readOne(InputFile& file)
{
    m_names << file.name();
    if (file.rank() == Format::Recording && std::ranges::count(m_parts, Format::Recording, &Part::rank) > 0)
        refuseSecondRun();
    for (std::shared_ptr<Trace>& trace : file.readWhole(m_stop, m_progress, m_purpose)) {
        const Part part{std::move(trace), file.rank(), file.isArchive(), m_names.size()};
        if (std::ranges::any_of(m_parts, [&](const Part& earlier) { return areOfTwoRuns(earlier, part); }))
            refuseSecondRun();
        m_parts.push_back(part);
    }
}

// A recording may yet come that joins several profiles: one for each of its networks, or two forms of one.
bool RunParts::areOfTwoRuns(const Part& first, const Part& second)
{
    const Trace& one = *first.trace;
    const Trace& other = *second.trace;
    if (!second.isFromArchive || first.rank != Format::Profile || second.rank != Format::Profile
        || one.run.runtime.name != other.run.runtime.name || !one.has(Content::Layers) || !other.has(Content::Layers))
        return false;
    const auto nameOf = [](const Layer& layer) { return layer.name; };
    return !one.run.runtime.joinProfiles || one.origin.content == other.origin.content
        || (std::ranges::equal(one.layers, other.layers, {}, nameOf, nameOf)
            && one.networks.front().tally != other.networks.front().tally
            && one.has(Content::Executions) == other.has(Content::Executions));
}

void RunParts::readArchive(InputFile& archive)
{
    m_archives << archive.name();
    const RunParts before = *this;
    const QStringList late = readMembers(archive);
    if (late.isEmpty() || m_stop.stop_requested())
        return;
    // The gaps must be known while the recording is read.
    if (archive.rewind()) {
        *this = before;
        readMembers(archive);
        return;
    }
    const QString reason =
        u"%1 comes too late in a pipe. Name the archive as a file, for the device's samples, gaps and notes."_s;
    noteProblem(m_problems, {problem::NotUnpacked, 1, {printable(reason.arg(late.first()))}});
}

QStringList RunParts::readMembers(InputFile& archive)
{
    QStringList late;
    while (!m_stop.stop_requested() && archive.nextMember()) {
        const QString name = archive.name();
        // macOS packs a file of attributes with each real one.
        if (name.section(u'/', -1).startsWith(u"._"))
            continue;
        const qsizetype named = m_names.size();
        try {
            if (name.endsWith(CompanionSuffix)) {
                archive.keepCompanion();
                if (m_names.contains(name.chopped(CompanionSuffix.size())))
                    late << name;
            } else {
                archive.recognise();
                readOne(archive);
            }
        } catch (const LimitError&) {
            throw;
        } catch (const SecondRunError&) {
            throw;
        } catch (const UnknownFormatError&) {
            // Such as a README, which says nothing about the run's times.
        } catch (const Error& error) {
            noteProblem(m_problems, {problem::NotUnpacked, 1, {printable(error.message())}});
        }
        if (m_names.size() == named)
            m_names << name;
    }
    return late;
}

TracePtr RunParts::joined()
{
    const std::optional<Part> host = takeHost();
    const auto isReport = [](const Part& part) {
        return part.rank == Format::Profile && part.trace->has(Content::Layers);
    };
    // Whoever names the host's profile as a file of its own expects to see it.
    const bool isHostNamed = host
        && std::ranges::none_of(m_parts, [&](const Part& part) { return part.file == host->file && isReport(part); });
    keepOnePartOfEachFile();
    const std::shared_ptr<Trace> leading = takeLeading();
    leading->problems.insert(leading->problems.begin(), m_problems.begin(), m_problems.end());
    std::vector<TracePtr> profiles;
    for (const Part& part : m_parts) {
        if (part.rank >= Format::Graph)
            continue;
        if (const QString& runtime = part.trace->run.runtime.name; runtime != leading->run.runtime.name) {
            throw Error(u"A profile of %1 cannot be joined to one of %2. Compare them instead."_s.arg(
                runtime, leading->run.runtime.name));
        }
        if (!leading->run.runtime.joinProfiles)
            refuseSecondRun();
        profiles.push_back(part.trace);
    }
    const auto trace =
        profiles.empty() ? leading : std::make_shared<Trace>(*leading->run.runtime.joinProfiles(*leading, profiles));
    if (host)
        trace->run.joinHost = Host{host->trace};
    describe(*trace);
    if (isHostNamed && !trace->has(Content::Model)) {
        trace->problems.push_back(
            {problem::HostNotJoined, 1, {host->trace->run.runtime.name, u"joining them takes the model"_s}});
    }
    return trace;
}

// The profile of a runtime that handed partitions to the runtime of another.
std::optional<RunParts::Part> RunParts::takeHost()
{
    const auto host = std::ranges::find_if(m_parts, [&](const Part& outer) {
        return std::ranges::any_of(m_parts, [&](const Part& inner) {
            return inner.rank < Format::Graph && inner.trace->has(Content::Layers) && hosts(*outer.trace, *inner.trace);
        });
    });
    if (host == m_parts.end())
        return std::nullopt;
    Part taken = std::move(*host);
    m_parts.erase(host);
    return taken;
}

void RunParts::keepOnePartOfEachFile()
{
    for (std::size_t position = m_parts.size(); position-- > 1;) {
        if (m_parts[position].file != m_parts[position - 1].file)
            continue;
        Trace& kept = *m_parts[position - 1].trace;
        const Trace& other = *m_parts[position].trace;
        if (other.has(Content::Layers))
            kept.problems.push_back({problem::SecondProfile, 1, {other.run.runtime.name}});
        else
            takeLogOfSameFile(kept, other);
        m_parts.erase(m_parts.begin() + static_cast<std::ptrdiff_t>(position));
    }
}

// Of several of the first rank, the only one with layers leads.
std::shared_ptr<Trace> RunParts::takeLeading()
{
    std::ranges::stable_sort(m_parts, {},
                             [](const Part& part) { return std::pair(part.rank, !part.trace->has(Content::Layers)); });
    const bool isTie = m_parts.size() > 1 && m_parts[0].rank == m_parts[1].rank
        && m_parts[0].trace->has(Content::Layers) == m_parts[1].trace->has(Content::Layers);
    if (isTie)
        refuseSecondRun();
    if (m_parts.empty()) {
        const QString holds =
            u"%1 holds %2: %3. "_s.arg(m_archives.join(u" with "), countOf(m_names.size(), "file"), listed(m_names));
        if (m_problems.empty())
            throw UnknownFormatError(holds + u"None is a profile that nnscope reads."_s);
        throw Error(holds + m_problems.back().message);
    }
    std::shared_ptr<Trace> leading = std::move(m_parts.front().trace);
    if (m_parts.front().rank == Format::Names)
        throw Error(leading->problems.front().message);
    m_parts.erase(m_parts.begin());
    return leading;
}

void RunParts::describe(Trace& trace) const
{
    for (const Part& part : m_parts) {
        try {
            if (part.rank >= Format::Graph)
                joinDescription(trace, *part.trace);
        } catch (const Error& error) {
            // A model in an archive was not asked for by name, and a cancelled load may lack the layers that would fit
            // it.
            if (!part.isFromArchive && !m_stop.stop_requested())
                throw;
            noteProblem(trace.problems, {problem::ModelRefused, 1, {error.message()}});
        }
    }
}

void RunParts::refuseSecondRun() const
{
    if (m_archives.isEmpty()) {
        throw SecondRunError(
            u"%1 cannot be joined: that takes one %2, and other kinds of file from its run. To set two runs against "
            "each other, compare them."_s.arg(m_names.join(u" and "), formats().front().name));
    }
    throw SecondRunError(
        u"%1 holds the files of more than one run, among them %2. Unpack it, and open or compare those that you want."_s
            .arg(m_archives.join(u" with "), listed(m_names)));
}

} // namespace nnscope
