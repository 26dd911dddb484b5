// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/armnn/capture/guidmap.h"

#include <QString>

#include <array>

namespace nnscope {

/// What a label or an event class means to Arm NN.
enum class Term : std::uint8_t {
    Undeclared,
    Other,
    Name,
    Type,
    BackendId,
    ProcessId,
    Child,
    ExecutionOf,
    Network,
    Layer,
    Connection,
    Workload,
    Inference,
    Execution,
    StartOfLife,
    EndOfLife,
};

/// The labels and event classes of one stream. Their GUIDs differ between builds of Arm NN, so meanings come from the
/// text. The GUIDs of 64-bit libstdc++ stand in until a label says otherwise, as none ever does in 20.02.
class Vocabulary {
public:
    Vocabulary();

    void declare(const decoder::Label& label);
    void declare(const decoder::EventClass& eventClass);

    /// For a stream that declares neither, where the meaning shows in the order of first use.
    void assume(Guid label, Term term);
    void assumeNextClass(Guid eventClass);

    Term termOf(Guid label) const
    {
        return m_recentTerms.of(label, [this](Guid wanted) { return lookUpTerm(wanted); });
    }

    /// Throws LimitError once very long texts have been asked for too often: each use costs the stream only a few
    /// bytes.
    QString textOf(Guid label);

    /// The label that names the class, or the class itself if it has none.
    Guid labelOfClass(Guid eventClass) const
    {
        return m_recentClasses.of(eventClass, [this](Guid wanted) { return lookUpClass(wanted); });
    }
    Term termOfClass(Guid eventClass) const { return termOf(labelOfClass(eventClass)); }

    /// Changes whenever a meaning may have.
    std::uint64_t revision() const { return m_revision; }

private:
    struct Entry {
        Term term = Term::Undeclared;
        std::string text;
    };

    /// Answers already given. Nearly every message asks about one of a dozen labels.
    template <typename Value>
    class Recent {
    public:
        template <typename LookUp>
        Value of(Guid guid, LookUp lookUp)
        {
            Answer& answer = m_answers[guid % m_answers.size()];
            if (answer.guid != guid || !answer.isKnown) [[unlikely]]
                answer = {guid, lookUp(guid), true};
            return answer.value;
        }

        void forget(Guid guid) { m_answers[guid % m_answers.size()].isKnown = false; }

    private:
        struct Answer {
            Guid guid = 0;
            Value value{};
            bool isKnown = false;
        };

        std::array<Answer, 256> m_answers;
    };

    Term lookUpTerm(Guid label) const;
    Guid lookUpClass(Guid eventClass) const;
    void define(Guid guid, Term term, std::string_view text);

    GuidMap<Entry> m_labels;
    GuidMap<Guid> m_classNames;
    std::vector<Guid> m_namelessClasses;
    std::uint64_t m_revision = 0;
    std::size_t m_longTextUsed = 0;
    mutable Recent<Term> m_recentTerms;
    mutable Recent<Guid> m_recentClasses;
};

} // namespace nnscope
