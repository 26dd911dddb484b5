// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/armnn/capture/vocabulary.h"

#include "model/trace/limits.h"

#include <array>

namespace nnscope {
namespace {

struct WellKnown {
    Term term;
    std::string_view text;
    Guid usualGuid;
};

// The last two GUIDs are those of the event classes.
constexpr std::array<WellKnown, 14> WellKnownLabels{{
    {Term::Name, "name", 0x909d3eebf6bfcd62},
    {Term::Type, "type", 0xc5031b33ccac0e68},
    {Term::BackendId, "backendId", 0x96e857c526d091b7},
    {Term::ProcessId, "processId", 0xebab89e049576b4c},
    {Term::Child, "child", 0xfd94d6a03f278213},
    {Term::ExecutionOf, "execution_of", 0x8192f722ec25eca4},
    {Term::Network, "network", 0xea0290c68091f947},
    {Term::Layer, "layer", 0xccdad13e4a72da0d},
    {Term::Connection, "connection", 0xda5964ee8508c01b},
    {Term::Workload, "workload", 0xd9f0b6a9af97c96e},
    {Term::Inference, "inference", 0xd0893523889c4742},
    {Term::Execution, "workload_execution", 0x8d2ac15ccaa455b3},
    {Term::StartOfLife, "start_of_life", 0xee499457a86532ef},
    {Term::EndOfLife, "end_of_life", 0x960c28b8cccdcd90},
}};

} // namespace

Vocabulary::Vocabulary()
{
    for (const WellKnown& label : WellKnownLabels)
        define(label.usualGuid, label.term, label.text);
    assume(0xd9d7a6fe9f9c626d, Term::StartOfLife);
    assume(0xa9ab7c9a29ac3388, Term::EndOfLife);
}

void Vocabulary::declare(const decoder::Label& label)
{
    if (const auto known = m_labels.find(label.guid); known != m_labels.end() && known->second.text == label.text)
        return;
    const auto* wellKnown = std::ranges::find(WellKnownLabels, label.text, &WellKnown::text);
    // On 32-bit targets a layer's name can get the GUID of a well-known label, which must keep its meaning.
    const Term before = termOf(label.guid);
    define(label.guid, wellKnown != WellKnownLabels.end() ? wellKnown->term : std::max(before, Term::Other),
           label.text);
}

void Vocabulary::declare(const decoder::EventClass& eventClass)
{
    if (eventClass.name == 0)
        return assumeNextClass(eventClass.guid);
    limits::check(m_classNames.size(), limits::Labels, "event classes");
    m_classNames[eventClass.guid] = eventClass.name;
    m_recentClasses.forget(eventClass.guid);
    ++m_revision;
}

void Vocabulary::assume(Guid label, Term term)
{
    define(label, term, std::ranges::find(WellKnownLabels, term, &WellKnown::term)->text);
}

[[gnu::noinline]] void Vocabulary::assumeNextClass(Guid eventClass)
{
    if (std::ranges::find(m_namelessClasses, eventClass) != m_namelessClasses.end())
        return;
    if (m_namelessClasses.size() == 2)
        return define(eventClass, Term::Other, "Event of class " + std::to_string(eventClass));
    m_namelessClasses.push_back(eventClass);
    if (termOf(eventClass) == Term::Undeclared)
        assume(eventClass, m_namelessClasses.size() == 1 ? Term::StartOfLife : Term::EndOfLife);
}

[[gnu::noinline]] Term Vocabulary::lookUpTerm(Guid label) const
{
    const auto known = m_labels.find(label);
    return known == m_labels.end() ? Term::Undeclared : known->second.term;
}

QString Vocabulary::textOf(Guid label)
{
    const auto known = m_labels.find(label);
    if (known == m_labels.end())
        return {};
    const std::string& text = known->second.text;
    if (text.size() > limits::UsualLabel)
        limits::check(m_longTextUsed += text.size(), limits::LongLabelBytes, "bytes in very long names");
    return QString::fromStdString(text);
}

[[gnu::noinline]] Guid Vocabulary::lookUpClass(Guid eventClass) const
{
    const auto known = m_classNames.find(eventClass);
    return known == m_classNames.end() ? eventClass : known->second;
}

void Vocabulary::define(Guid guid, Term term, std::string_view text)
{
    limits::check(m_labels.size(), limits::Labels, "labels");
    m_labels[guid] = {term, std::string(text)};
    m_recentTerms.forget(guid);
    ++m_revision;
}

} // namespace nnscope
