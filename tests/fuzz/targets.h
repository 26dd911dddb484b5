// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <cstddef>
#include <cstdint>

void fuzzCapture(const std::uint8_t* data, std::size_t size);
void fuzzReport(const std::uint8_t* data, std::size_t size);
void fuzzModel(const std::uint8_t* data, std::size_t size);
void fuzzLitert(const std::uint8_t* data, std::size_t size);
void fuzzOnnx(const std::uint8_t* data, std::size_t size);
void fuzzOnnxRuntime(const std::uint8_t* data, std::size_t size);
