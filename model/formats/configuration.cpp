// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/configuration.h"

#include "model/base/error.h"
#include "model/formats/formats.h"
#include "model/formats/runfiles.h"
#include "model/text/format.h"

#include <QDir>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

struct Setting {
    QStringView name;
    QString Configuration::*value;
    QStringView pattern{}; ///< Of a value. One without takes paths.
    QStringView takes{};
};

constexpr Setting Settings[]{
    {u"model", &Configuration::model},
    {u"tool", &Configuration::tool},
    {u"backend", &Configuration::backend, u"\\w{1,40}", u"names of backends"},
    {u"threads", &Configuration::threads, u"[1-9]|[1-5]\\d|6[0-4]", u"numbers from 1 to 64"},
    {u"fp16", &Configuration::fp16, u"off|on", u"off and on"},
    {u"fast-math", &Configuration::fastMath, u"off|on", u"off and on"},
};

const Setting* settingNamed(const QString& name)
{
    const auto found = std::ranges::find(Settings, QStringView(name), &Setting::name);
    return found == std::end(Settings) ? nullptr : found;
}

QString plainWord(QString text)
{
    static const QRegularExpression unsafe(u"^-|[^A-Za-z0-9_-]"_s);
    constexpr qsizetype Longest = 60;
    return text.isEmpty() ? u"_"_s : text.replace(unsafe, u"_"_s).left(Longest);
}

/// Files of one name are told apart by their folders, or else by number.
QStringList wordsForPaths(const QStringList& paths)
{
    QStringList stems;
    QStringList withFolders;
    QStringList numbered;
    for (const QString& path : paths) {
        stems << plainStemOf(path);
        withFolders << (path.contains(u'/') ? plainWord(path.section(u'/', -2, -2)) + u'-' : QString()) + stems.last();
        numbered << stems.last() + u'-' + QString::number(stems.size());
    }
    return stems.removeDuplicates() == 0 ? stems : withFolders.removeDuplicates() == 0 ? withFolders : numbered;
}

void checkValues(const Setting& setting, QStringList values)
{
    const QRegularExpression form(QRegularExpression::anchoredPattern(setting.pattern));
    for (const QString& value : std::as_const(values)) {
        if (!setting.pattern.isEmpty() && !value.contains(form))
            throw Error(u"%1 takes %2, not “%3”."_s.arg(setting.name, setting.takes, value));
    }
    // Any other name would pass for a vendor's backend, and fall back.
    for (const Tool& tool : tools()) {
        for (const QString& known : tool.exampleBackends + tool.backends.keys()) {
            if (setting.value == &Configuration::backend && !values.contains(known)
                && values.contains(known, Qt::CaseInsensitive))
                throw Error(u"That backend is spelt %1."_s.arg(known));
        }
    }
    if (values.isEmpty() || values.removeDuplicates() > 0)
        throw Error(u"Give one or more values for %1, each once."_s.arg(setting.name));
}

std::vector<Configuration> varied(const std::vector<Configuration>& all, const Setting& setting,
                                  const QStringList& values)
{
    checkValues(setting, values);
    if (const qsizetype count = std::ssize(all) * values.size(); count > MostConfigurations) {
        throw Error(u"That makes %1 or more, and the limit is %2. Vary less at once."_s.arg(
            countOf(count, "configuration"), formatCount(MostConfigurations)));
    }
    const QStringList words = setting.pattern.isEmpty() ? wordsForPaths(values) : values;
    std::vector<Configuration> combined;
    for (const Configuration& base : all) {
        for (qsizetype place = 0; place < values.size(); ++place) {
            Configuration& each = combined.emplace_back(base);
            each.*setting.value = values[place];
            each.name += (each.name.isEmpty() ? u"%1=%2"_s : u",%1=%2"_s).arg(setting.name, words[place]);
        }
    }
    return combined;
}

} // namespace

std::vector<Configuration> configurationsOf(const QStringList& models, const QStringList& variations)
{
    static const QRegularExpression separator(uR"(\s*,\s*)"_s);
    std::vector<Configuration> all{{models.value(0)}};
    if (models.size() > 1)
        all = varied(all, Settings[0], models);
    for (const QString& variation : variations) {
        const Setting* setting = settingNamed(variation.section(u'=', 0, 0).trimmed());
        if (!setting || setting == Settings) {
            throw Error(u"“%1” is not of the form NAME=A,B with tool, backend, threads, fp16 or fast-math as the "
                        u"name."_s.arg(variation));
        }
        if (!(all.front().*setting->value).isEmpty())
            throw Error(u"Vary %1 only once, with commas between its values."_s.arg(setting->name));
        all = varied(all, *setting, variation.section(u'=', 1).trimmed().split(separator, Qt::SkipEmptyParts));
    }
    return all;
}

Configuration configurationNamed(const QString& name)
{
    Configuration configuration{.name = name};
    for (const QString& part : name.split(u',')) {
        const Setting* setting = part.contains(u'=') ? settingNamed(part.section(u'=', 0, 0)) : nullptr;
        if (!setting)
            return {};
        configuration.*setting->value = part.section(u'=', 1);
    }
    return configuration;
}

QStringList configurationsIn(const QString& folder)
{
    const QDir directory(folder);
    QStringList folders = inOrderOfNames(directory.entryList(QDir::Dirs | QDir::NoDotAndDotDot));
    for (QString& name : folders) {
        if (configurationNamed(name).name.isEmpty())
            return {};
        name = directory.filePath(name);
    }
    return folders;
}

QString plainStemOf(const QString& path)
{
    return plainWord(QFileInfo(path).completeBaseName());
}

} // namespace nnscope
