// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/document/networknames.h"

#include "model/files/usersettings.h"
#include "model/text/format.h"
#include "model/trace/networklabels.h"

#include <QCryptographicHash>
#include <QFileInfo>
#include <QSettings>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

QString digestOfText(const QString& text)
{
    return QString::fromLatin1(QCryptographicHash::hash(text.toUtf8(), QCryptographicHash::Sha1).toHex());
}

/// A file can be written again with another model, which must not inherit the name.
QString identityOfNetwork(const Trace& trace, NetworkId network)
{
    const std::vector<LayerId>& layers = trace.networks[network].layers;
    return u"%1 %2 %3"_s.arg(QString::number(network), QString::number(layers.size()),
                             layers.empty() ? QString() : digestOfText(trace.layers[layers.front()].name));
}

} // namespace

NetworkNames::NetworkNames(const QString& path)
    : m_setting(u"networkNames/"_s + digestOfText(QFileInfo(path).absoluteFilePath()))
    , m_names(QSettings().value(m_setting).toMap())
{
}

void NetworkNames::rename(const Trace& trace, NetworkId network, const QString& name)
{
    const auto change = [identity = identityOfNetwork(trace, network), given = name.simplified()](QVariantMap& names) {
        if (given.isEmpty())
            names.remove(identity);
        else
            names.insert(identity, given);
    };
    change(m_names);
    if (m_setting.isEmpty())
        return;
    // Another tab may have named another network of this file.
    changeSettings([&](QSettings& stored) {
        QVariantMap names = stored.value(m_setting).toMap();
        change(names);
        if (names.isEmpty())
            stored.remove(m_setting);
        else
            stored.setValue(m_setting, names);
    });
}

TracePtr NetworkNames::appliedTo(const Trace& trace) const
{
    auto named = std::make_shared<Trace>(trace);
    labelNetworks(*named);
    for (const NetworkId network : trace.networks.ids()) {
        if (const QString name = m_names.value(identityOfNetwork(trace, network)).toString(); !name.isEmpty())
            named->networks[network].label = printable(name);
    }
    return named;
}

} // namespace nnscope
