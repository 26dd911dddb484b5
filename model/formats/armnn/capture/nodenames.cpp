// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/armnn/capture/nodenames.h"

#include "model/text/format.h"

using namespace Qt::StringLiterals;

namespace nnscope {

NodeNames::NodeNames(Vocabulary& vocabulary)
    : m_vocabulary(vocabulary)
{
}

QString NodeNames::nameOf(Guid guid, const Node& node)
{
    switch (node.kind) {
    case Node::Network:
        return u"Network %1"_s.arg(*node.index + 1);
    case Node::Inference:
        return u"inference #%1"_s.arg(guid);
    case Node::Execution:
        return u"execution #%1"_s.arg(guid);
    case Node::Workload:
        return u"workload #%1"_s.arg(guid);
    default:
        return node.label ? labelOf(node) : u"entity #%1"_s.arg(guid);
    }
}

[[gnu::noinline]] QString NodeNames::labelOf(const Node& node)
{
    if (!node.label)
        return {};
    if (node.kind != Node::Workload)
        return m_vocabulary.textOf(*node.label);
    if (const std::pair source(*node.label, m_vocabulary.revision()); source != m_latestBackend.source)
        m_latestBackend = {source, printable(m_vocabulary.textOf(*node.label))};
    return m_latestBackend.name;
}

} // namespace nnscope
