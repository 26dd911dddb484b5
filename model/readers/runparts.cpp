// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/readers/runparts.h"

#include "model/companion/companionfile.h"
#include "model/join/join.h"
#include "model/readers/formats.h"
#include "model/text/format.h"

using namespace Qt::StringLiterals;

namespace nnscope {

RunParts::RunParts(std::stop_token stop, ProgressHandler progress)
    : m_stop(std::move(stop))
    , m_progress(std::move(progress))
{
}

void RunParts::read(InputFile& file)
{
    if (file.isArchive())
        readArchive(file);
    else
        readOne(file);
    if (!file.damage().isEmpty())
        m_problems.push_back({ProblemKind::FramingLost, 1, {printable(file.damage())}});
}

void RunParts::readOne(InputFile& file)
{
    m_names << file.name();
    const bool leads = file.certainFormat() && file.certainFormat()->leadsJoin;
    m_hasTwoRuns |= leads && m_leading;
    if (!m_hasTwoRuns) {
        std::shared_ptr<Trace> trace = file.readWhole(m_stop, m_progress);
        (leads ? m_leading : m_others.emplace_back()) = std::move(trace);
    }
}

void RunParts::readArchive(InputFile& archive)
{
    m_archives << archive.name();
    while (!m_stop.stop_requested() && archive.nextMember()) {
        // macOS packs a file of attributes with each real one.
        if (archive.name().section(u'/', -1).startsWith(u"._"))
            continue;
        const qsizetype listed = m_names.size();
        try {
            if (archive.name().endsWith(companion::Suffix))
                throw Error(
                    u"%1 counts only beside its recording, so unpack both for the device's samples and any gaps."_s.arg(
                        archive.name()));
            archive.recognise();
            readOne(archive);
        } catch (const LimitError&) {
            throw;
        } catch (const UnknownFormatError&) {
            // Such as a model or a README, which say nothing about the run's times.
        } catch (const Error& error) {
            noteProblem(m_problems, {ProblemKind::NotUnpacked, 1, {printable(error.message())}});
        }
        if (m_names.size() == listed)
            m_names << archive.name();
    }
}

TracePtr RunParts::joined()
{
    // Failing one of the leading kind, the only one with layers leads.
    const auto hasLayers = [](const auto& trace) { return trace->has(Content::Layers); };
    if (!m_leading && (m_others.size() == 1 || std::ranges::count_if(m_others, hasLayers) == 1)) {
        const auto leading = m_others.size() == 1 ? m_others.begin() : std::ranges::find_if(m_others, hasLayers);
        m_leading = *leading;
        m_others.erase(leading);
    }
    if (!m_leading || m_hasTwoRuns)
        refuse();
    m_leading->problems.insert(m_leading->problems.begin(), m_problems.begin(), m_problems.end());
    return m_others.empty() ? m_leading : joinInputs(*m_leading, {m_others.begin(), m_others.end()});
}

void RunParts::refuse() const
{
    if (m_archives.isEmpty()) {
        throw Error(
            u"%1 cannot be joined: that takes one %2, and other kinds of file from its run. To set two runs against "
            "each other, compare them."_s.arg(m_names.join(u" and "),
                                              std::ranges::find(formats(), true, &Format::leadsJoin)->name));
    }
    constexpr qsizetype Listed = 10;
    QString holds = countOf(m_names.size(), "file");
    if (!m_names.isEmpty())
        holds += u": "_s + m_names.mid(0, Listed).join(u", ") + (m_names.size() > Listed ? u" and more"_s : QString());
    const QString verdict = m_leading || !m_others.empty()
        ? u"They are of more than one run, so unpack it and open or compare those that you want."_s
        : m_problems.empty() ? u"None is a profile that nnscope reads."_s
                             : m_problems.back().message;
    throw Error(u"%1 holds %2. %3"_s.arg(m_archives.join(u" with "), holds, verdict));
}

} // namespace nnscope
