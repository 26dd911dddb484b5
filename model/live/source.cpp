// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/live/source.h"

#include "model/base/error.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

quint16 parsePort(const QString& text)
{
    const quint16 port = text.toUShort();
    if (port == 0)
        throw Error(u"“%1” is not a port. Give a number from 1 to 65535."_s.arg(text));
    return port;
}

QString withoutBrackets(const QString& host)
{
    return host.startsWith(u'[') ? host.mid(1, host.size() - 2) : host;
}

QString hintAboutBrackets(const QString& text)
{
    const bool isBareIpv6 = text.count(u':') >= 2 && !text.contains(u'[');
    return isBareIpv6 ? u" An IPv6 address needs brackets, as in [fe80::1]:2222."_s : QString();
}

void refuseOptionLookalike(const QString& name)
{
    if (name.startsWith(u'-'))
        throw Error(u"“%1” is refused: a host, user or serial number must not start with “-”."_s.arg(name));
}

} // namespace

SshAddress parseSshAddress(const QString& text)
{
    // A ProxyCommand in the user's configuration hands both names to a shell, so they hold nothing that one would read.
    static const QRegularExpression form(uR"(\A([\w.@+-]+@)?([\w.+-]+|\[[\w:.%-]+\])(?::(\d+))?\z)"_s);
    refuseOptionLookalike(text);
    const QRegularExpressionMatch match = form.match(text);
    if (!match.hasMatch())
        throw Error(u"“%1” is not of the form [USER@]HOST[:PORT]."_s.arg(text) + hintAboutBrackets(text));
    const QString host = withoutBrackets(match.captured(2));
    refuseOptionLookalike(host);
    return {match.captured(1) + host, match.hasCaptured(3) ? parsePort(match.captured(3)) : quint16(0)};
}

TcpAddress parseTcpAddress(const QString& text)
{
    const qsizetype colon = text.lastIndexOf(u':');
    if (const QString hint = hintAboutBrackets(text); !hint.isEmpty() && QHostAddress(text.left(colon)).isNull())
        throw Error(u"“%1” is not of the form [ADDRESS:]PORT."_s.arg(text) + hint);
    TcpAddress address{QHostAddress::LocalHost, parsePort(text.mid(colon + 1))};
    const QString host = withoutBrackets(text.left(colon));
    if (colon >= 0 && host != u"localhost" && !address.host.setAddress(host))
        throw Error(u"“%1” is not an IP address. Give one of this machine's, or 0.0.0.0 for all of them."_s.arg(host));
    return address;
}

void Source::check() const
{
    if (kind == Ssh)
        parseSshAddress(address);
    else if (kind == Tcp)
        parseTcpAddress(address);
    else if (kind == Adb)
        refuseOptionLookalike(address);

    // The device's shell reads this name.
    static const QRegularExpression packageForm(uR"(\A[A-Za-z][\w.]*\z)"_s);
    if (!package.isEmpty() && kind != Adb)
        throw Error(u"Only adb can run the relay as a package."_s);
    if (!package.isEmpty() && !packageForm.match(package).hasMatch())
        throw Error(u"“%1” is not the name of a package, such as com.example.app."_s.arg(package));
}

QString Source::displayName() const
{
    switch (kind) {
    case Local:
        return u"this machine"_s;
    case Adb:
        return address.isEmpty() ? u"the Android device"_s : address;
    case Tcp:
        return address.contains(u':') ? u"TCP "_s + address : u"TCP port "_s + address;
    case Ssh:
        break;
    }
    return address;
}

QString Source::warning() const
{
    if (kind != Tcp || parseTcpAddress(address).host.isLoopback())
        return {};
    return u"%1 is open to others: anyone who can reach it can send data, and the stream is not encrypted."_s.arg(
        displayName());
}

} // namespace nnscope
