cmake_minimum_required(VERSION 3.20)
project(grenade LANGUAGES CXX)

find_package(pawl 0.1 REQUIRED)

add_executable(grenade main.cpp)
pawl_generate(grenade grenade.yaml OPTIONS --werror)
