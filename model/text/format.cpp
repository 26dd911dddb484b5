// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/text/format.h"

#include <QLocale>
#include <QRegularExpression>

#include <array>
#include <cmath>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

struct TimeUnit {
    Nanos size;
    int digits;
    QStringView symbol;
};

const TimeUnit& unitFor(double nanoseconds)
{
    static constexpr std::array<TimeUnit, 4> Units{
        {{1'000'000'000, 9, u"s"}, {1'000'000, 6, u"ms"}, {1000, 3, u"µs"}, {1, 0, u"ns"}}};
    return *std::find_if(Units.begin(), Units.end() - 1,
                         [=](const TimeUnit& unit) { return std::abs(nanoseconds) >= static_cast<double>(unit.size); });
}

} // namespace

QString formatDuration(double nanoseconds)
{
    // 999.7 µs would otherwise round to 1000 µs.
    const TimeUnit& unit = unitFor(nanoseconds / 0.9995);
    const double value = nanoseconds / static_cast<double>(unit.size);
    const int decimals = unit.size == 1 || std::abs(value) >= 99.95 ? 0 : std::abs(value) >= 9.995 ? 1 : 2;
    return u"%1 %2"_s.arg(QString::number(value, 'f', decimals), unit.symbol);
}

QString formatChange(Nanos change)
{
    return (change > 0 ? u"+"_s : change < 0 ? u"−"_s : QString()) + formatDuration(std::abs(change));
}

QString formatInstant(Nanos time, Nanos resolution)
{
    const TimeUnit& unit = unitFor(static_cast<double>(std::max(std::abs(time), resolution)));
    const QString digits = QString::number(std::abs(time) % unit.size).rightJustified(unit.digits, u'0');
    QString text = (time < 0 ? u"−"_s : QString()) + QString::number(std::abs(time) / unit.size);
    Nanos step = unit.size;
    for (int digit = 0; digit < unit.digits && step > resolution; ++digit, step /= 10) {
        if (digit % 3 == 0)
            text += digit == 0 ? u'.' : u' ';
        text += digits[digit];
    }
    return u"%1 %2"_s.arg(text, unit.symbol);
}

QString formatPercent(double fraction)
{
    if (fraction > 0 && fraction < 0.0005)
        return u"<0.1%"_s;
    return QString::number(fraction * 100, 'f', 1) + u'%';
}

QString formatRelativeChange(double change)
{
    constexpr double LeastShown = 0.0005;
    if (std::abs(change) < LeastShown)
        return formatPercent(0);
    return (change < 0 ? u"−"_s : u"+"_s) + formatPercent(std::abs(change));
}

QString formatCount(std::int64_t count)
{
    static const QLocale english(QLocale::English);
    return english.toString(static_cast<qlonglong>(count));
}

QString formatFigure(double value)
{
    return value >= 100 ? formatCount(std::llround(value)) : QString::number(value, 'g', 3);
}

QString formatAmount(double amount, const char* unit)
{
    constexpr std::array Prefixes{"", "k", "M", "G", "T", "P"};
    std::size_t prefix = 0;
    for (; amount >= 999.5 && prefix + 1 < Prefixes.size(); ++prefix)
        amount /= 1000;
    const int decimals = prefix == 0 || amount >= 99.95 ? 0 : amount >= 9.995 ? 1 : 2;
    return QString::number(amount, 'f', decimals) + u' ' + QLatin1String(Prefixes[prefix]) + QLatin1String(unit);
}

QString formatBytes(qint64 bytes)
{
    return QLocale::c().formattedDataSize(bytes, 1);
}

QString countOf(std::int64_t count, const char* singular, const char* plural)
{
    const QString one = QString::fromUtf8(singular);
    return formatCount(count) + u' ' + (count == 1 ? one : plural ? QString::fromUtf8(plural) : one + u's');
}

QString capitalised(const QString& text)
{
    return text.left(1).toUpper() + text.mid(1);
}

QString listedWithAnd(QStringList items)
{
    if (items.size() < 2)
        return items.value(0);
    const QString last = items.takeLast();
    return items.join(u", "_s) + u" and "_s + last;
}

QString firstListedWithAnd(const QStringList& items, qsizetype most)
{
    return listedWithAnd(items.size() > most ? items.first(most) << u"%1 more"_s.arg(formatCount(items.size() - most))
                                             : items);
}

QString printable(const QString& text)
{
    const auto isUnsafe = [](QChar character) {
        const char16_t code = character.unicode();
        const bool reordersOrBreaks = (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
        return code < 0x20 || (code >= 0x7f && code < 0xa0) || reordersOrBreaks || code >= 0xfffe;
    };
    if (std::ranges::none_of(text, isUnsafe))
        return text;
    QString result;
    for (const QChar character : text) {
        const int code = character.unicode();
        if (isUnsafe(character))
            result += QString::asprintf(code < 0x100 ? "\\x%02x" : "\\u%04x", code);
        else
            result += character;
    }
    return result;
}

QString cutShort(const QString& text, qsizetype longest)
{
    if (text.size() <= longest)
        return text;
    return text.first(longest - (text[longest - 1].isLowSurrogate() ? 2 : 1)) + u'…';
}

QString withoutFormula(const QString& text)
{
    const QStringView start = QStringView(text).trimmed().left(1);
    const bool isFormula =
        (!text.isEmpty() && text.front() < u' ') || (!start.isEmpty() && QStringView(u"=+-@").contains(start));
    return isFormula ? u'\'' + text : text;
}

QString quotedForShell(QString text)
{
    static const QRegularExpression plain(uR"(\A[\w@%+=:,./-]+\z)"_s);
    return text.contains(plain) ? text : u'\'' + text.replace(u'\'', uR"('\'')"_s) + u'\'';
}

QString plainToolTip(const QString& text)
{
    if (text.isEmpty())
        return {};
    const QStringList lines = text.split(u'\n');
    const bool fits = std::ranges::all_of(lines, [](const QString& line) { return line.size() <= 110; });
    return u"<p style='white-space:%1'>%2</p>"_s.arg(fits ? u"pre"_s : u"pre-wrap"_s, text.toHtmlEscaped());
}

} // namespace nnscope
